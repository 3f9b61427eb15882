cause: library-missing
title: A GPU monitoring call needs the package nvidia-ml-py
explanation: >-
  `torch.cuda.utilization`, `temperature`, `power_draw` and similar calls read the GPU through the `pynvml`
  module, which PyTorch does not install.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/cuda/__init__.py]
grammar: |
  start: "nvidia-ml-py does not seem to be installed"
      | "pynvml does not seem to be installed"
fixes:
  - {use: install_package, with: {requirement: nvidia-ml-py}}
examples:
  # recorded with torch 2.13.0
  - log: "ModuleNotFoundError: nvidia-ml-py does not seem to be installed or it can't be imported."
  - log: "ModuleNotFoundError: pynvml does not seem to be installed or it can't be imported."
