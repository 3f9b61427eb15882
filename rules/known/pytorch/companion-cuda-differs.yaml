cause: extension-mismatch
title: "{{ package }} and PyTorch were built for different CUDA versions"
explanation: >-
  This happens when the two come from different package indexes, or when only one was reinstalled. The GPU
  and its driver are not at fault.
references: [https://github.com/pytorch/vision/blob/main/torchvision/extension.py]
grammar: |
  start: "Detected that PyTorch and" package "were compiled with different CUDA"
  package: /\w+/
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - {use: reinstall_extension, with: {issue: companion-cuda-differs}}
  - text: Or install the PyTorch build that it was made for. If the job does not use it, uninstall it.
    action: align-versions
examples:
  - log: "RuntimeError: Detected that PyTorch and TorchAudio were compiled with different CUDA versions. PyTorch has CUDA version 12.1 whereas TorchAudio has CUDA version 11.8."
    machine: {packages: {torch: 2.4.0+cu121}}
    says: [TorchAudio and PyTorch, --torch-backend=cu121 --reinstall-package torchaudio]
