cause: package-mismatch
title: This JAX no longer has `jax.experimental.host_callback`
explanation: From 0.4.35 on, `call` only raises an error. The GPU and its driver are not at fault.
references: [https://github.com/jax-ml/jax/issues/20385]
grammar: |
  start: "jax.experimental.host_callback has been deprecated since"
ignore_if_survived: true
fixes:
  - {use: change_caller, with: {issue: host-callback-removed, bound: jax<0.4.35}}
  - {use: pin_dependency, with: {issue: host-callback-removed, bound: jax<0.4.35}}
  - text: >-
      Or replace `id_print` with `jax.debug.print`, `id_tap` with `jax.debug.callback`, and `call` with
      `jax.experimental.io_callback`. Their arguments differ, and the first two return nothing.
examples:
  # recorded with jax 0.4.35
  - log: "NotImplementedError: jax.experimental.host_callback has been deprecated since March 2024 and is now no longer supported. See https://github.com/jax-ml/jax/issues/20385"
