cause: bad-config
title: A PJRT plugin's library is not set, or is not a plugin
explanation: The framework needs the path of a shared library that exports `GetPjrtApi`.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/pjrt_api.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/plugin/dynamic_registration.cc
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/xla_bridge.py
grammar: |
  start: "GetPjrtApi not found in"
      | "is not set. Can't load PJRT plugin"
      | "in env var PJRT_NAMES_AND_LIBRARY_PATHS"
      | "PJRT plugin config file should contain"
survivable: true
supersedes: [cpu-fallback]
fixes:
  - text: >-
      Reinstall the plugin's package. If you give its path yourself, correct it: PJRT_NAMES_AND_LIBRARY_PATHS
      takes `name:path` pairs with commas between them, and a JSON configuration needs `library_path`.
    action: fix-path
examples:
  - log: "jax.errors.JaxRuntimeError: NOT_FOUND: GetPjrtApi not found in /opt/lib/plugin.so"
  - log: "jax.errors.JaxRuntimeError: NOT_FOUND: Environment variable MY_PLUGIN_PATH is not set. Can't load PJRT plugin mine."
  # recorded with jax 0.12.1
  - log: "invalid value /opt/plugin.so in env var PJRT_NAMES_AND_LIBRARY_PATHS /opt/plugin.so"
  - log: "ValueError: PJRT plugin config file should contain \"library_path\" field."
