cause: package-mismatch
title: Keras ignores the optimizer's `decay`
explanation: >-
  The code was written for Keras 2.10 or earlier. Unless `decay` is 0, it now trains with a higher learning rate
  than it did then.
references: [https://github.com/keras-team/keras/blob/master/keras/src/optimizers/base_optimizer.py]
grammar: |
  start: "Argument `decay` is no longer supported and will be ignored"
severity: warning
fixes:
  - text: >-
      Remove `decay=`. If it was not 0, pass
      `learning_rate=keras.optimizers.schedules.InverseTimeDecay(rate, 1, decay)` with the same two values.
examples:
  # recorded with keras 3.16.0
  - log: "base_optimizer.py:87: UserWarning: Argument `decay` is no longer supported and will be ignored."
