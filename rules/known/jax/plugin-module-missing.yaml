cause: plugin-mismatch
title: A JAX plugin is registered, but its module cannot be found
explanation: >-
  Its package is only partly installed, or lacks something that it imports. JAX goes on without that device.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/xla_bridge.py
grammar: |
  start: "Jax plugin configuration error: Plugin module" _WORD "does not exist"
severity: warning
supersedes: [cpu-fallback, cpu-only-build]
when: {absent: [jax_versions_differ]}
fixes:
  - text: >-
      Reinstall the plugin that the message names, with `--force-reinstall` and at jaxlib's release. For CUDA
      12 it is jax-cuda12-pjrt and jax-cuda12-plugin. If the job does not need it, uninstall it.
    action: align-versions
examples:
  # recorded with jax 0.4.35
  - log: "Jax plugin configuration error: Plugin module jax_plugins.xla_cuda12 does not exist"
