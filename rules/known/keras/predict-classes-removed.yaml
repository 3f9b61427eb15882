cause: package-mismatch
title: This Keras has no `predict_classes`
explanation: The code was written for Keras 2.5 or earlier. The GPU and its driver are not at fault.
references: [https://github.com/tensorflow/tensorflow/blob/v2.5.0/tensorflow/python/keras/engine/sequential.py]
grammar: |
  start: "object has no attribute 'predict_classes'"
ignore_if_survived: true
fixes:
  - text: >-
      Replace `model.predict_classes(x)` with `model.predict(x).argmax(axis=-1)`. If the model has a single
      output unit, use `(model.predict(x) > 0.5).astype("int32")`.
examples:
  # recorded with keras 3.16.0
  - log: "AttributeError: 'Sequential' object has no attribute 'predict_classes'. Did you mean: 'predict_step'?"
