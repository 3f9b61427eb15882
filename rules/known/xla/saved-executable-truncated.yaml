cause: stale-executable
title: A saved executable is incomplete, or is in another format
explanation: Its data ends early or does not begin as this release expects.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/util/split_proto/split_proto_reader.cc
grammar: |
  start: "Manifest indicates there are more records"
      | "Failed to read manifest, you are likely reading"
ignore_if_survived: true
fixes:
  - text: >-
      Compile the program again and save it anew. If it came from a compilation cache, use a new, empty cache
      folder.
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Manifest indicates there are more records, but the file has ended"
  - log: "jax.errors.JaxRuntimeError: INVALID_ARGUMENT: Failed to read manifest, you are likely reading a non split proto file"
