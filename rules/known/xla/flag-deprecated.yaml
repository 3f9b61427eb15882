cause: bad-config
title: An XLA option is deprecated, renamed or overridden by a newer one
explanation: The job goes on. Once a release removes a flag, leaving it in XLA_FLAGS ends the job at start-up.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/debug_options_flags.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/pjrt_executable.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/autotuning/config_assigner_pass.h
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/gpu_compiler.cc
grammar: |
  start: "xla_cpu_use_thunk_runtime\" is no longer supported"
      | "is deprecated and will not be supported when 6 months"
      | "The autotuner pass has been renamed to config-assigner"
      | "Overriding double buffering set via"
severity: info
fixes:
  - text: Remove the option that the message names, or use the replacement that it gives.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 debug_options_flags.cc:1695] \"xla_cpu_use_thunk_runtime\" is no longer supported and will be removed in a future release."
  - log: "W0301 10:00:00.000001 100 pjrt_executable.cc:100] Compile option 'xla_gpu_graph_level' is deprecated and will not be supported when 6 months deprecation period ends."
  - log: "W0301 10:00:00.000001 100 config_assigner_pass.h:100] The autotuner pass has been renamed to config-assigner. Please update your flags to use config-assigner."
  - log: "W0301 10:00:00.000001 100 gpu_compiler.cc:100] Overriding double buffering set via `xla_gpu_enable_while_loop_double_buffering` flag."
