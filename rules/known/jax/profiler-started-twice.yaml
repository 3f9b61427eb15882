cause: program-error
title: JAX's profiler was started while it was already running
explanation: >-
  A process can have one trace and one profiler server. An exception or an interrupted notebook cell can leave
  one open.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/profiler.py
grammar: |
  start: "Profile has already been started"
      | "Only one profiler server can be active at a time"
fixes:
  - text: >-
      Call `jax.profiler.stop_trace()` or `stop_server()` first. `with jax.profiler.trace(folder):` always
      ends its trace.
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Profile has already been started. Only one profile may be run at a time."
  - log: "ValueError: Only one profiler server can be active at a time."
