cause: bad-config
title: "{{ variable }} has a value that cannot be read"
explanation: >-
  {% if kind == 'bool' %}It must be `0`, `1`, `false` or `true`.{% else %}It must be a plain number,
  without a unit.{% endif %} Depending on the variable, the framework uses its default or stops.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/util/env_var.cc
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/kernels/matmul_util.cc
grammar: |
  start: "Failed to parse the env-var ${" variable "} into" kind
      | "Invalid value for env-var" variable
  variable: /(?:TF|XLA|TSL)_[A-Z0-9_]+/
  kind: /bool|int64|float/
survivable: true
fixes:
  - text: Correct its value, or unset it.
    action: set-env
    commands: "unset {{ variable }}"
examples:
  # recorded with jax 0.12.1
  - log: "F0301 10:00:00.000001 100 stream_executor_common.cc:37] Check failed: tsl::ReadInt64FromEnvVar(\"TF_PER_DEVICE_MEMORY_LIMIT_MB\", 0, &value) is OK (INVALID_ARGUMENT: Failed to parse the env-var ${TF_PER_DEVICE_MEMORY_LIMIT_MB} into int64: 4G."
    says: unset TF_PER_DEVICE_MEMORY_LIMIT_MB
  - log: "E0301 10:00:00.000001 100 util.cc:100] INVALID_ARGUMENT: Failed to parse the env-var ${TF_DETERMINISTIC_OPS} into bool: yes. Use the default value: 0"
    says: "`false` or `true`"
  - log: "E0301 10:00:00.000001 100 conv_ops_gpu.cc:100] Invalid value for env-var TF_CUDNN_WORKSPACE_LIMIT_IN_MB: 4G"
