cause: bad-config
title: PyTorch ignored the value of {{ variable }}
explanation: Its switches accept only 0 and 1, so a value such as `true` or `yes` has no effect.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/c10/util/env.cpp]
grammar: |
  start: "Ignoring invalid value for boolean flag" variable
  variable: /[A-Z][A-Z_0-9]+/
severity: warning
fixes:
  - text: >-
      {% if variable == "AMD_SERIALIZE_KERNEL" %}Leave it if you are debugging: it is a setting of AMD's runtime,
      which also accepts 2 and 3. Otherwise unset it.{% else %}Set {{ variable }} to 1 or 0.{% endif %}
examples:
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/__init__.py:2189: UserWarning: Ignoring invalid value for boolean flag TORCH_SHOW_CPP_STACKTRACES: truevalid values are 0 or 1."
  - log: "[W101 10:00:00.000000000 env.cpp:80] Warning: Ignoring invalid value for boolean flag TORCH_SHOW_CPP_STACKTRACES: truevalid values are 0 or 1. (function check_env)"
    says: Set TORCH_SHOW_CPP_STACKTRACES to 1
  - log: "train.py:12: UserWarning: Ignoring invalid value for boolean flag AMD_SERIALIZE_KERNEL: 3valid values are 0 or 1."
    says: Leave it if you are debugging
