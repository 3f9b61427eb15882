cause: stale-executable
title: The saved autotuning results lack an operation of this program
explanation: >-
  `--xla_gpu_require_complete_aot_autotune_results` forbids tuning anything new. The results were made for
  other shapes, another GPU or another release.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/autotuner/config_assigner.cc
  - https://github.com/openxla/xla/blob/79fd5733f99b3c0948d7202bc1bbe1ee3980da5c/xla/service/gpu/autotuner_util.cc
grammar: |
  start: "No cached config found for HLO instr"
      | "Complete XLA AOT autotuning results are required"
supersedes: [autotune-scratch, autotuner-several-failures]
fixes:
  - text: >-
      Remove that flag from XLA_FLAGS. To keep it, first record this program's results on this GPU, with
      `--xla_gpu_dump_autotune_results_to=FILE`.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "jax.errors.JaxRuntimeError: NOT_FOUND: No cached config found for HLO instr: %gemm_fusion_dot_general.1 = f32[64,64]{1,0} fusion(%a.1, %b.1)"
  - log: "jaxlib.xla_extension.XlaRuntimeError: NOT_FOUND: Complete XLA AOT autotuning results are required, but no AOT result was found for key"
