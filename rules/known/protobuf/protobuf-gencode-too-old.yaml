cause: package-mismatch
title: The installed protobuf is too new for a package's generated code
explanation: >-
  protobuf 4.21 and later reject `_pb2.py` files that were generated before protoc 3.19. The GPU and its
  driver are not at fault.
references:
  - https://github.com/protocolbuffers/protocolbuffers.github.io/blob/main/content/news/2022-05-06.md
grammar: |
  start: "Descriptors cannot be created directly"
      | "Descriptors cannot not be created directly"
ignore_if_survived: true
fixes:
  - {use: change_caller, with: {issue: protobuf-gencode-too-old, bound: protobuf<3.21}}
  - {use: pin_dependency, with: {issue: protobuf-gencode-too-old, bound: protobuf<3.21}}
  - text: Or use protobuf's pure Python parser, which accepts old generated code. It is much slower.
    env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
examples:
  - log: "TypeError: Descriptors cannot not be created directly."
    says: pip install "protobuf<3.21"
  - log: "TypeError: Descriptors cannot be created directly."
    machine: {packages: {tensorflow: 2.20.0}}
    says: would break TensorFlow 2.20.0
