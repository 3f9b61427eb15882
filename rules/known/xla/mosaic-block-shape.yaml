cause: feature-unsupported
title: A Pallas kernel's block shape does not fit the TPU's tiles
explanation: >-
  A TPU stores arrays in tiles, usually of 8 by 128 elements. A block must cover whole tiles, or the whole
  dimension.
references:
  - https://github.com/openxla/xla/blob/main/docs/errors/error_2002.md
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/pallas/mosaic/lowering.py
grammar: |
  start: "Mosaic failed to compile TPU kernel:" _GAP* _misaligned
      | "The Pallas TPU lowering currently requires that the last two dimensions"
      | "CompileTimeMosaicMisalignedBlockAndTiling"
  _misaligned: "divisible by" | "aligned to tiling" | "The last dim size is not"
supersedes: [mosaic-unsupported]
fixes:
  - text: >-
      Make the block's last two dimensions multiples of 8 and 128 (or of the tiling that the message gives),
      or equal to the array's own. Pad the array if necessary.
examples:
  - log: "jax.errors.JaxRuntimeError: UNIMPLEMENTED: Mosaic failed to compile TPU kernel: Failed to set window params for input 0: Operand of shape (256, 8192) has tiling (16, 128), but its block shape (8, 8192) is not divisible by tiling evenly nor matches the full shape."
  # recorded with jax 0.10.2
  - log: "ValueError: The Pallas TPU lowering currently requires that the last two dimensions of your block shape are divisible by 8 and 128 respectively, or be equal to the respective dimensions of the overall array."
  - log: "jax.errors.JaxRuntimeError: UNIMPLEMENTED: E2002: CompileTimeMosaicMisalignedBlockAndTiling:"
