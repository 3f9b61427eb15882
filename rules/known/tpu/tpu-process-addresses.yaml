cause: bad-config
title: TPU_PROCESS_ADDRESSES does not list the job's processes
explanation: It lists fewer processes than the job starts. Kaggle sets it for one process.
grammar: |
  start: "slice_builder_worker_addresses specified"
      | "Could not find SliceBuilder port"
supersedes: [cpu-fallback, cpu-only-build]
fixes:
  - text: Remove the variable, so that the framework works out the addresses.
    env: {TPU_PROCESS_ADDRESSES: null}
examples:
  - log: "RuntimeError: TPU initialization failed: Invalid --2a886c8_slice_builder_worker_addresses specified. Expected 4 worker addresses, got 1."
    says: unset TPU_PROCESS_ADDRESSES
  - log: "E0000 00:00:1700000000.000001 100 common_lib.cc:822] Could not set metric server port: INVALID_ARGUMENT: Could not find SliceBuilder port 8471 in any of the 0 ports provided in `tpu_process_addresses`=\"local\""
