cause: xla-error
title: A compiled program was given an array that differs from what it was compiled for
explanation: >-
  The message says how: in size, layout, dtype, rank or memory space. An array's layout depends on XLA's
  release, its flags and the kind of chip. If only the layout differs, one of those has probably changed since
  the program or its checkpoint was made.
references:
  - https://github.com/openxla/xla/blob/main/docs/errors/error_0102.md
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/error/error_codes.h
grammar: |
  start: "RuntimeProgramInputMismatch"
      | "but got buffer with incompatible size"
events: [{xla_error_sign: {code: ["0102"]}}]
fixes:
  - text: >-
      If the layout differs, compile or export it again, with the same release, flags and kind of chip as it runs with. Clear the
      compilation cache if it came from there.
  - text: If the shape, dtype or memory space differs, convert or move that argument, or compile for it.
examples:
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: INVALID_ARGUMENT: Executable expected parameter 0 of size 8 but got buffer with incompatible size 12"
  # recorded with jax 0.12.1
  - log: "E0301 10:00:00.000001 100 common_pjrt_client.cc:4046] ExecutePrepareWithOomRetries failed: INVALID_ARGUMENT: E0102: RuntimeProgramInputMismatch:"
