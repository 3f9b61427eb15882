cause: no-device
title: >-
  `torch.load` cannot put the checkpoint's tensors on that device
explanation: >-
  It uses `map_location`, or else the device that each tensor was saved from. This machine lacks that device, or
  the name is not valid, as with `gpu` or `auto`.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/serialization.py]
grammar: |
  start: "device module is not registered. If you are running on a CPU-only"
      | "don't know how to restore data location of"
      | "Attempting to deserialize object on a" ("XPU" | "MPS" | "HPU" | "NPU") "device"
      | "Storage device not recognized: mps"
fixes:
  - text: Pass `map_location="cpu"` to `torch.load`, and move the model to its device afterwards.
examples:
  - log: "RuntimeError: The XLA device module is not registered. If you are running on a CPU-only machine, please use torch.load with map_location=torch.device('cpu')"
  # recorded with torch 2.13.0
  - log: "RuntimeError: don't know how to restore data location of torch.storage.UntypedStorage (tagged with xla:0)"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Attempting to deserialize object on a XPU device but torch.xpu.is_available() is False. If you are running on a CPU-only machine, please use torch.load with map_location=torch.device('cpu') to map your storages to the CPU."
  # recorded with torch 2.13.0
  - log: "RuntimeError: torch.UntypedStorage(): Storage device not recognized: mps"
