cause: package-mismatch
title: The graph uses an operation that this TensorFlow has removed
explanation: >-
  The message names the operation, and usually its replacement. TensorFlow refuses it in any graph that is built
  or marked with a later graph version.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/framework/op_def_library.py
grammar: |
  start: "is not available in GraphDef version"
ignore_if_survived: true
fixes:
  - text: >-
      Replace the operation as the message says, in the code that builds the graph. If that is in a library,
      upgrade the library.
examples:
  # recorded with tensorflow 2.22.0
  - log: "NotImplementedError: Op BatchMatrixInverse is not available in GraphDef version 2474. It has been removed in version 13. Use MatrixInverse instead.."
