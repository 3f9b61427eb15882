cause: feature-unsupported
title: "`torch.autocast` does not accept this device type"
explanation: >-
  It takes a device type such as `cuda` or `cpu`. Some releases refuse a number, as in `cuda:0`. `mps` is accepted
  from PyTorch 2.5.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/amp/autocast_mode.py]
grammar: |
  start: "User specified an unsupported autocast device_type"
      | "User specified autocast device_type must be"
      | "Expected `device_type` of type `str`, got"
fixes:
  - text: >-
      Pass `device.type`, as in `torch.autocast("cuda")`. If this PyTorch has no autocast for that device,
      upgrade it or run without autocast.
examples:
  - log: "RuntimeError: User specified an unsupported autocast device_type 'cuda:0'"
  - log: "RuntimeError: User specified autocast device_type must be 'cuda' or 'cpu'"
  # recorded with torch 2.13.0
  - log: "ValueError: Expected `device_type` of type `str`, got: `<class 'torch.device'>`"
