cause: bad-config
title: XLA could not parse the value of one of its flags
explanation: A flag in XLA_FLAGS has a value of the wrong form. If no line above names it, try each flag alone.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/parse_flags_from_env.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/debug_options_flags.cc
grammar: |
  start: "Flag parsing failed."
      | "Invalid collective op name"
      | "Invalid max_size_bytes"
      | "Invalid op_type (PrimitiveType)"
grade: generic
when: {absent: [flags_rejected]}
fixes:
  - text: >-
      Write each flag as `--name=value`, with spaces between flags and none around `=`. Switches take `true`
      or `false`, durations need a unit, as in `300s`, and lists are separated by commas. A flag with a
      fixed set of values takes only those in the usage text below the message.
    action: set-env
examples:
  # recorded with jax 0.12.1
  - log: "F0301 10:00:00.000001 100 parse_flags_from_env.cc:220] Check failed: tsl::Flags::Parse(&env_argv->argc, env_argv->argv.data(), flag_list) Flag parsing failed."
  - log: "E0301 10:00:00.000001 100 debug_options_flags.cc:100] Invalid collective op name: allreduce"
  - log: "F0301 10:00:00.000001 100 debug_options_flags.cc:100] Invalid max_size_bytes: 1MB"
  - log: "F0301 10:00:00.000001 100 debug_options_flags.cc:100] Invalid op_type (PrimitiveType): float"
