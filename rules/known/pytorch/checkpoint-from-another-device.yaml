cause: no-device
title: The checkpoint is being loaded onto a GPU, and this job has none
explanation: >-
  `torch.load` puts each tensor on the device that `map_location` names, or else on the one that it was saved
  from.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/serialization.py
grammar: |
  start: "Attempting to deserialize object on a CUDA device"
supersedes: [no-device]
fixes:
  - text: If the job is meant to run on the CPU, pass `map_location="cpu"` to `torch.load`.
  - text: If the machine has a GPU, install PyTorch's CUDA build. {{ say("plan") }}
    use: install_pytorch
    action: install-gpu-build
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Attempting to deserialize object on a CUDA device but torch.cuda.is_available() is False. If you are running on a CPU-only machine, please use torch.load with map_location=torch.device('cpu') to map your storages to the CPU."
