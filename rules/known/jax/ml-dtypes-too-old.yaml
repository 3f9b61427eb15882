cause: package-mismatch
title: The installed ml-dtypes is too old for this JAX
explanation: TensorFlow pins ml-dtypes, so installing it beside JAX often downgrades that package.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/dtypes.py]
grammar: |
  start: "JAX requires ml_dtypes version"
ignore_if_survived: true
fixes:
  - {use: change_caller, with: {issue: ml-dtypes-too-old, bound: ml-dtypes>=0.5}}
  - {use: pin_dependency, with: {issue: ml-dtypes-too-old, bound: ml-dtypes>=0.5}}
examples:
  # recorded with jax 0.10.2
  - log: "ValueError: JAX requires ml_dtypes version 0.5 or newer; installed version is 0.4.1."
    says: pip install "ml-dtypes>=0.5"
