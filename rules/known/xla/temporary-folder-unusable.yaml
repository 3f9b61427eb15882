cause: disk-full
title: XLA cannot write its temporary files
explanation: >-
  It passes each kernel to ptxas as a file. The temporary folder is missing, read-only or full.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/stream_executor/cuda/subprocess_compilation.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/platform/default/env.cc
grammar: |
  start: "couldn't get temp PTX file name"
      | "couldn't get temp CUBIN file name"
      | "Could not get temporary filename"
      | "Unable to write PTX contents to"
      | "not able to find a directory for temporary files"
supersedes: [ptxas-failed, ptxas-driver-fallback]
fixes:
  - text: Set TMPDIR to a writable folder with free space.
    action: set-env
    commands: ["mkdir -p \"$HOME/tmp\"", "export TMPDIR=\"$HOME/tmp\""]
examples:
  - log: "jax.errors.JaxRuntimeError: INTERNAL: couldn't get temp PTX file name"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: couldn't get temp CUBIN file name"
  - log: "jax.errors.JaxRuntimeError: INTERNAL: Could not get temporary filename for fatbin result."
  # recorded with jax 0.12.1
  - log: "Unable to write PTX contents to: /data/tempfile"
  - log: "W0301 10:00:00.000001 100 env.cc:100] We are not able to find a directory for temporary files."
