cause: bad-config
title: TF_XLA_FLAGS names an operation that the flag does not accept
explanation: >-
  `--tf_xla_ops_to_cluster` accepts only operations that XLA supports, and `--tf_xla_cluster_exclude_ops`
  only `Where`.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/compiler/jit/mark_for_compilation_pass.cc
grammar: |
  start: "' passed to --tf_xla_ops_to_cluster"
      | "' passed to --tf_xla_cluster_exclude_ops"
fixes:
  - text: Remove that operation from the list in TF_XLA_FLAGS.
    action: set-env
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: The operation 'PyFunc' passed to --tf_xla_ops_to_cluster is not supported by XLA."
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: The operation 'PyFunc' passed to --tf_xla_cluster_exclude_ops is not supported by XLA."
