cause: feature-unsupported
title: XLA cannot compile an operation of this model
explanation: >-
  TensorFlow was asked to compile with XLA, which lacks that operation. Keras 3 turns XLA on by default on a
  GPU.
references:
  - https://keras.io/guides/migrating_to_keras_3/
grammar: |
  start: "Detected unsupported operations when trying to compile graph"
ignore_if_survived: true
fixes:
  - text: Turn XLA off, with `jit_compile=False` in `model.compile` or `tf.function`.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Detected unsupported operations when trying to compile graph __inference_<lambda>_6[_XlaMustCompile=true,config_proto=7932885297272261767,executor_type=11160318154034397263] on XLA_CPU_JIT: AsString (No registered 'AsString' OpKernel for XLA_CPU_JIT devices compatible with node {{node AsString}}){{node AsString}}"
