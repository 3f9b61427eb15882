cause: package-mismatch
title: "`where` takes its first three arguments only by position"
explanation: NumPy and JAX both require that. Earlier releases of JAX also took them by keyword.
references: [https://github.com/google/lightweight_mmm/issues/321]
grammar: |
  start: "where() got some positional-only arguments passed as keyword arguments:" ("'condition" | "'x" | "'y")
fixes:
  - text: >-
      In the traceback's last frame, write `where(a, b, c)` in place of `where(condition=a, x=b, y=c)`. If
      that line is a library's, first see whether it has a later release.
examples:
  - log: "TypeError: where() got some positional-only arguments passed as keyword arguments: 'condition, x, y'"
  # recorded with jax 0.12.1
  - log: "TypeError: where() got some positional-only arguments passed as keyword arguments: 'x, y'"
