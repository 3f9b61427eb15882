cause: feature-unsupported
title: TensorFlow's random operations need a seed while determinism is on
explanation: Op determinism is on, and the program has not set a seed.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/framework/random_seed.py
grammar: |
  start: "Random ops require a seed to be set when determinism"
fixes:
  - text: Call `tf.random.set_seed(1)` or `tf.keras.utils.set_random_seed(1)` before building the model.
  - text: "Or turn determinism off: remove `enable_op_determinism()` and TF_DETERMINISTIC_OPS."
examples:
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: Random ops require a seed to be set when determinism is enabled. Please set a seed before running the op, e.g. by calling tf.random.set_seed(1)."
