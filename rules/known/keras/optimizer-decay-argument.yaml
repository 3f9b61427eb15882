cause: package-mismatch
title: This Keras has no optimizer argument `decay`
explanation: The code was written for Keras 2.10 or earlier. The GPU and its driver are not at fault.
references: [https://github.com/keras-team/tf-keras/blob/master/tf_keras/optimizers/optimizer.py]
grammar: |
  start: "decay is deprecated in the new" ("Keras" | "TF-Keras") "optimizer"
ignore_if_survived: true
# Never offer legacy Keras here: it ignores `lr`, so the job would train at the default rate.
supersedes: [keras-2-code, keras-2-model-code]
fixes:
  - text: >-
      Remove `decay=` and any `lr=`, which this Keras ignores, and pass
      `learning_rate=keras.optimizers.schedules.InverseTimeDecay(lr, 1, decay)` with the same two values.
examples:
  # recorded with tf-keras 2.22.0
  - log: "ValueError: decay is deprecated in the new TF-Keras optimizer, please check the docstring for valid arguments, or use the legacy optimizer, e.g., tf.keras.optimizers.legacy.SGD."
