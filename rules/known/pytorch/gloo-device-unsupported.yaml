cause: bad-config
title: Gloo could not create its network device
explanation: >-
  GLOO_DEVICE_TRANSPORT names a transport that this build lacks. On Windows, some builds of PyTorch 2.8 have
  none that works.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/GlooDeviceFactory.cpp
grammar: |
  start: "unsupported gloo device"
confidence: likely
alternatives: [package-mismatch]
check: See whether the variable is set.
fixes:
  - text: Let Gloo use its platform's transport.
    env: {GLOO_DEVICE_TRANSPORT: null}
  - text: >-
      If it was not set, install another release of PyTorch. On one GPU, you can also run without
      torch.distributed.
    action: align-versions
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: makeDeviceForHostname(): unsupported gloo device"
