cause: bad-config
title: The dataset cannot be split among the workers by file
explanation: It has fewer files than there are workers.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/kernels/data/shard_dataset_op.cc
grammar: |
  start: "If you are using datasets with distribution strategy"
ignore_if_survived: true
fixes:
  - text: >-
      Split it by element: set `options.experimental_distribute.auto_shard_policy =
      tf.data.experimental.AutoShardPolicy.DATA` on a `tf.data.Options()`, and apply it with `dataset.with_options(options)`.
      Give every `shuffle` and `list_files` the same `seed` on all workers, or some elements are used twice and
      others never.
  - text: Or write the data as at least one file for each worker.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Could not apply FILE based sharding: the dataset only has 1 file(s), which is not enough for the required 2 shards/workers. If you are using datasets with distribution strategy, consider setting the auto sharding policy to either DATA or OFF using the `experimental_distribute.auto_shard_policy` option of `tf.data.Options()`."
