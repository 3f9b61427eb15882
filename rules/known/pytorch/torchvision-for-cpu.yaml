cause: extension-mismatch
title: torchvision is a build for the CPU, and PyTorch is one for CUDA
explanation: This happens when the two come from different package indexes, or when only one was reinstalled.
references:
  - https://github.com/facebookresearch/sam2/issues/220
grammar: |
  start: "Could not run 'torchvision::" _WORD "' with arguments from the 'CUDA' backend"
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - text: Reinstall PyTorch and torchvision together, both for CUDA. {{ say("plan") }}
    use: install_pytorch
examples:
  - log: "NotImplementedError: Could not run 'torchvision::nms' with arguments from the 'CUDA' backend. This could be because the operator doesn't exist for this backend"
