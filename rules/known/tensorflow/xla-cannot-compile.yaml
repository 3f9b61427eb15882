cause: feature-unsupported
title: XLA cannot compile an operation of this model
explanation: >-
  TensorFlow was asked to compile with XLA, which lacks that operation or this device. Keras turns XLA on by
  default in some releases.
grammar: |
  start: "Detected unsupported operations when trying to compile graph"
      | "could not find registered platform with id"
ignore_if_survived: true
fixes:
  - text: >-
      Turn XLA off with `jit_compile=False`, both in `model.compile` and in the optimizer. On a Mac, use
      `tf.keras.optimizers.legacy`.
examples:
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Detected unsupported operations when trying to compile graph __inference_step_42[] on XLA_GPU_JIT: StringFormat"
  - log: "tensorflow.python.framework.errors_impl.NotFoundError: could not find registered platform with id: 0x1056be9e0"
