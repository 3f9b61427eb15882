cause: bad-config
title: The program asks about preemptions, but JAX's preemption service is off
explanation: >-
  `reached_preemption_sync_point` needs it, and `jax_enable_preemption_service` was set to false.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/multihost_utils.py
grammar: |
  start: "Preemption sync manager has not been initialized"
fixes:
  - text: Turn it on again, in the variable and in any `jax.config.update`.
    env: {JAX_ENABLE_PREEMPTION_SERVICE: "true"}
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Preemption sync manager has not been initialized. Make sure the 'jax_enable_preemption_service' config is enabled."
