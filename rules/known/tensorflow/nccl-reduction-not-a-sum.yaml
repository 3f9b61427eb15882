cause: feature-unsupported
title: This NCCL all-reduce can only add
explanation: "`red_op` was another operation."
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/v1/all_reduce.py
grammar: |
  start: "red_op not supported by NCCL all-reduce"
fixes:
  - text: >-
      Pass `tf.add` as `red_op`, and divide afterwards for a mean. For another reduction, use
      `build_ring_all_reduce`.
examples:
  # recorded with tensorflow 2.22.0
  - log: "ValueError: ('red_op not supported by NCCL all-reduce: ', <function multiply at 0x7f10ea9279c0>)"
