cause: cpu-fallback
title: The program asked for CUDA autocast, and PyTorch sees no GPU
explanation: Autocast was turned off. The build is for the CPU, or no GPU is visible to the job.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/autocast_mode.py]
grammar: |
  start: "CUDA is not available or torch_xla is imported"
severity: warning
grade: vague
fixes:
  - text: >-
      If the job should use a GPU, run it where `nvidia-smi` lists one. If it already does, PyTorch is a CPU
      build: use the next fix.
    action: expose-gpu
  - {use: install_gpu_build, with: {action: install-gpu-build}}
examples:
  # recorded with torch 2.13.0
  - log: "train.py:1: UserWarning: CUDA is not available or torch_xla is imported. Disabling autocast."
