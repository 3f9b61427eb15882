cause: program-error
title: A key was written twice to the job's shared key-value store
explanation: >-
  A key can be set only once, unless overwriting is allowed. Several processes wrote the same one, or one
  process repeated a step or restarted alone.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/coordination/key_value_store.cc
grammar: |
  start: "ALREADY_EXISTS: key" /\S+/ "already exists."
      | "ALREADY_EXISTS: Config key" /\S+/ "already exists."
fixes:
  - text: >-
      Make the key unique to the process and the step, or pass `allow_overwrite=True`. After a crash, restart
      all processes together.
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: ALREADY_EXISTS: key checkpoint/100 already exists."
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: ALREADY_EXISTS: Config key checkpoint/100 already exists."
