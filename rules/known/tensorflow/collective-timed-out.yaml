cause: collective-timeout
title: A TensorFlow collective operation timed out
explanation: >-
  Another worker did not reach it in time. It crashed, ran out of data earlier, or was still busy.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/common_runtime/base_collective_executor.cc
grammar: |
  start: "Collective has timed out"
grade: generic
fixes:
  - text: >-
      Read the other workers' logs for an earlier error. If there is none, give every worker the same
      number of steps, with `.repeat()` and `steps_per_epoch`.
    action: investigate
  - text: >-
      If a worker is only slow, raise `timeout_seconds` in
      `tf.distribute.experimental.CommunicationOptions`.
    action: raise-timeout
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.DeadlineExceededError: Collective has timed out waiting for other workers. [Op:CollectiveReduceV2]"
  - log: "tensorflow.python.framework.errors_impl.DeadlineExceededError: Collective has timed out during execution."
