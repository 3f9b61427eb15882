cause: plugin-mismatch
title: jax is installed without jaxlib
explanation: jaxlib holds JAX's compiled code. Older releases of jax do not install it by themselves.
references: [https://docs.jax.dev/en/latest/installation.html]
grammar: |
  start: "ModuleNotFoundError: No module named 'jaxlib'" | "jax requires jaxlib to be installed"
ignore_if_survived: true
supersedes: [package-mismatch]
fixes:
  - text: Install jax with its jaxlib. For an NVIDIA GPU under Linux, write `cuda12` in place of `cpu`.
    use: install_package
    with: {requirement: "jax[cpu]"}
examples:
  - log: "ModuleNotFoundError: jax requires jaxlib to be installed. See https://github.com/google/jax#installation for installation instructions."
  # recorded with jax 0.4.35
  - log: "ModuleNotFoundError: No module named 'jaxlib'"
