cause: program-error
title: NumPy was given a tensor that has no value yet
explanation: >-
  While TensorFlow traces a `tf.function`, a dataset's `map` or a Keras training step, tensors are only
  placeholders.
references: [https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/framework/tensor.py]
grammar: |
  start: "Cannot convert a symbolic tf.Tensor (" _GAP* ") to a numpy array"
ignore_if_survived: true
fixes:
  - text: Replace the NumPy call with TensorFlow's own, such as `tf.reduce_mean` for `np.mean`.
  - text: If there is none, wrap the call in `tf.numpy_function`. No gradient passes through that.
examples:
  # recorded with tensorflow 2.22.0
  - log: "NotImplementedError: Cannot convert a symbolic tf.Tensor (t:0) to a numpy array. This error may indicate that you're trying to pass a Tensor to a NumPy call, which is not supported."
