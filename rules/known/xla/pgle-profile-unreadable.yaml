cause: bad-config
title: XLA cannot read the profile for its latency estimator
explanation: >-
  It schedules with its default estimates instead, which can overlap communication less well. If the flag names
  a folder, XLA reports a missing file for each program that has no profile there, and for the `.pbtxt` file
  before it tries the `.pb` file. That is harmless if `Using PGLE profile` follows.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/gpu/gpu_hlo_schedule.cc
  - https://github.com/openxla/xla/blob/79fd5733f99b3c0948d7202bc1bbe1ee3980da5c/xla/service/gpu/gpu_hlo_schedule.cc
grammar: |
  start: "PGLE profile file does not exist"
      | "Tried but failed to parse PGLE proto"
      | "Unable to parse fdo_profile"
      | "Unable to prase FDO profile"
      | "Unable to read PGLE"
severity: warning
fixes:
  - text: >-
      Point `--xla_gpu_pgle_profile_file_or_directory_path` to a profile in ProfiledInstructionsProto form
      (`.pb` or `.pbtxt`), not to a raw trace, or remove the flag.{% if stack.may_run("jax") %} With
      JAX_ENABLE_PGLE=true, JAX makes the profile itself.{% endif %}
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:406] PGLE profile file does not exist: profile.pbtxt"
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:100] Tried but failed to parse PGLE proto from text file '/data/profile.pbtxt'."
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:100] Unable to parse fdo_profile: not a valid text or binary ProfiledInstructionsProto"
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:100] Unable to prase FDO profile: not a valid text or binary ProfiledInstructionsProto"
  - log: "E0301 10:00:00.000001 100 gpu_hlo_schedule.cc:100] Unable to read PGLE text proto from /data/profile.pbtxt: NOT_FOUND"
