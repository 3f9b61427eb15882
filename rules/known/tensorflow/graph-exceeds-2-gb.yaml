cause: feature-unsupported
title: A graph or a tensor is over the 2 GB limit of a protocol buffer
explanation: >-
  The usual reason is a large NumPy array that became a constant of the graph, through
  `from_tensor_slices` or a `tf.function` that closes over it. It has nothing to do with GPU memory.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/framework/tensor_util.py
grammar: |
  start: "tensor proto whose content is larger than 2GB"
      | "GraphDef cannot be larger than 2GB"
      | "tensorflow.GraphDef exceeded maximum protobuf size"
ignore_if_survived: true
fixes:
  - text: >-
      Keep the data out of the graph: stream it with `tf.data.Dataset.from_generator` or from TFRecord
      files, and hold large weights in a `tf.Variable`.
examples:
  # recorded with tensorflow 2.22.0
  - log: "ValueError: Cannot create a tensor proto whose content is larger than 2GB."
  - log: "ValueError: GraphDef cannot be larger than 2GB."
  - log: "[libprotobuf ERROR google/protobuf/message_lite.cc:457] tensorflow.GraphDef exceeded maximum protobuf size of 2GB: 3000000000"
