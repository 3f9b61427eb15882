cause: cpu-fallback
title: PyTorch sees no GPU, so the data loader does not pin memory
explanation: That is expected if the job is meant for the CPU.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/data/dataloader.py]
grammar: |
  start: "'pin_memory' argument is set as true but no accelerator"
severity: info
grade: vague
fixes:
  - text: >-
      If the job should use a GPU, check that `nvidia-smi` lists one where it runs, and that
      `torch.version.cuda` is not `None`. Otherwise pass `pin_memory=False`.
    action: investigate
examples:
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/utils/data/dataloader.py:759: UserWarning: 'pin_memory' argument is set as true but no accelerator is found, then device pinned memory won't be used."
