cause: package-mismatch
title: A package calls `MessageFactory.GetPrototype`, which protobuf 6 removed
explanation: >-
  It was written for protobuf 5 or earlier. Some packages print this error at import and still work.
references: [https://github.com/protocolbuffers/protocolbuffers.github.io/blob/main/content/news/v30.md]
grammar: |
  start: "'MessageFactory' object has no attribute 'GetPrototype'"
survivable: true
ignore_if_survived: true
grade: generic  # it is often harmless, so any other error comes first
confidence: likely
alternatives: [extension-mismatch]
check: If the job went on after this line, look for a later error.
fixes:
  - {use: change_caller, with: {issue: protobuf-getprototype-removed, bound: protobuf<6}}
  - {use: pin_dependency, with: {issue: protobuf-getprototype-removed, bound: protobuf<6}}
examples:
  - log: "AttributeError: 'MessageFactory' object has no attribute 'GetPrototype'"
    says: pip install "protobuf<6"
  - log: "AttributeError: 'MessageFactory' object has no attribute 'GetPrototype'"
    machine: {packages: {tensorflow: 2.21.0}}
    says: would break TensorFlow 2.21.0
