cause: bad-config
title: XLA could not write its debug dump
explanation: Only the dump is affected. It needs a folder that the job can write and that has free space.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/dump.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/dump_options.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/codegen/ir_printing.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/dump/dump.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/backends/gpu/runtime/thunk_buffer_debug_saver_inserter.cc
grammar: |
  start: "Could not write XLA debug data to"
      | "Could not write XLA data to"
      | "to stdout. Pass --xla_dump_to"
      | "but environment variable TEST_UNDECLARED_OUTPUTS_DIR is not set"
      | "but neither the environment variable TEST_UNDECLARED_OUTPUTS_DIR"
      | "Failed to dump compile inputs"
      | "Buffer saver enabled but target directory is not provided"
      | "dump.cc:" _INT "] Could not create" ("directory" | "file")
      | "so the llvm dumps are disabled"
      | "Failed to close HLO unoptimized snapshot"
severity: warning
fixes:
  - text: Set `--xla_dump_to` in XLA_FLAGS to such a folder, or remove the dump flags.
    action: fix-path
examples:
  - log: "E0301 10:00:00.000001 100 dump.cc:100] Could not write XLA debug data to /dump/module_0001.txt: PERMISSION_DENIED"
  - log: "E0301 10:00:00.000001 100 dump.cc:100] Could not write XLA data to /dump/module_0001.pb: PERMISSION_DENIED"
  - log: "E0301 10:00:00.000001 100 dump.cc:100] Refusing to write module_0001.pb to stdout. Pass --xla_dump_to=<path> to write to a file."
  - log: "E0301 10:00:00.000001 100 dump_options.cc:100] --xla_dump_to=sponge, but environment variable TEST_UNDECLARED_OUTPUTS_DIR is not set, so cannot dump anywhere."
  - log: "E0301 10:00:00.000001 100 ir_printing.cc:100] --xla_gpu_dump_llvmir is set, but neither the environment variable TEST_UNDECLARED_OUTPUTS_DIR nor the flag --xla_dump_to is set"
  # recorded with jax 0.12.1
  - log: "W0301 10:00:00.000001 100 dump.cc:159]   Failed to dump compile inputs: FAILED_PRECONDITION: /data is not a directory"
  - log: "W0301 10:00:00.000001 100 thunk_buffer_debug_saver_inserter.cc:100] Buffer saver enabled but target directory is not provided."
  # recorded with jax 0.4.30
  - log: "2026-03-01 10:00:00.000001: E external/xla/xla/service/dump.cc:290] Could not create directory /data/dump for dumping XLA debug data: FAILED_PRECONDITION: /data is not a directory"
  - log: "E0301 10:00:00.000001 100 dump.cc:100] Could not create file /data/dump/module_0001.txt: PERMISSION_DENIED"
  - log: "E0301 10:00:00.000001 100 dump.cc:100] --xla_gpu_dump_llvmir is set, so the llvm dumps are disabled."
  - log: "E0301 10:00:00.000001 100 gpu_compiler.cc:100] Failed to close HLO unoptimized snapshot proto file"
