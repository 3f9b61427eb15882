cause: extension-mismatch
title: A device plugin for PyTorch failed to load
explanation: >-
  `import torch` loads every installed backend, such as torch_npu. One of them failed, usually because it was
  built for another PyTorch or its vendor's libraries are absent. The exception above this one says which.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/__init__.py]
grammar: |
  start: "Failed to load the backend extension"
fixes:
  - text: If the job does not use that device, do not load the plugin.
    env: {TORCH_DEVICE_BACKEND_AUTOLOAD: "0"}
  - text: Otherwise install the plugin's release for this PyTorch, and load its vendor's environment first.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Failed to load the backend extension: torch_npu. You can disable extension auto-loading with TORCH_DEVICE_BACKEND_AUTOLOAD=0."
