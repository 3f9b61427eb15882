cause: feature-unsupported
title: CTranslate2 cannot compute in {{ compute_type }} on this device
explanation: >-
  The device, which is the CPU or a GPU from before the V100, has no fast float16 arithmetic.
references: [https://github.com/OpenNMT/CTranslate2/blob/master/src/types.cc]
grammar: |
  start: "Requested" compute_type "compute type, but the target device"
  compute_type: "float16" | "int8_float16"
fixes:
  - text: >-
      Set `compute_type` to `"float32"`, or to `"int8"` to save memory. If the model was meant to be on a
      recent GPU, check that it is not on the CPU.
examples:
  - log: "ValueError: Requested float16 compute type, but the target device or backend do not support efficient float16 computation."
  - log: "ValueError: Requested int8_float16 compute type, but the target device or backend do not support efficient int8_float16 computation."
    says: cannot compute in int8_float16
