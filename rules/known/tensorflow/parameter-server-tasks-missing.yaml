cause: bad-config
title: The cluster lacks the tasks that `ParameterServerStrategy` needs
explanation: >-
  It keeps the variables on `ps` tasks and computes on `worker` tasks, so the cluster must list both.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/parameter_server_strategy.py
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/parameter_server_strategy_v2.py
grammar: |
  start: "The cluster spec needs to have `ps` jobs"
      | "ValueError: There must be at least one ps."
      | "ValueError: There must be at least one worker."
fixes:
  - text: >-
      List both in TF_CONFIG's `cluster`, as in `"ps": ["host1:12345"], "worker": ["host2:12345"]`, and start a
      process for each address.
    action: set-env
  - text: >-
      Or, with only workers, use `tf.distribute.MultiWorkerMirroredStrategy`.
examples:
  - log: "ValueError: The cluster spec needs to have `ps` jobs."
  # recorded with tensorflow 2.22.0
  - log: "ValueError: There must be at least one ps."
  - log: "ValueError: There must be at least one worker."
