cause: bad-config
title: The file of autotuning results cannot be found
explanation: "`--xla_gpu_load_autotune_results_from` names a file that this process cannot see."
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/gpu_compiler.cc
grammar: |
  start: "Autotune results file does not exist"
fixes:
  - text: >-
      Correct the path in XLA_FLAGS, or remove the flag so that XLA tunes again.
      `--xla_gpu_dump_autotune_results_to=FILE` writes such a file.
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: FAILED_PRECONDITION: Autotune results file does not exist: autotune.textproto"
