cause: feature-unsupported
title: A PyTorch operation has no deterministic implementation
explanation: The program asked for deterministic algorithms, so PyTorch refuses to run that operation.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/Context.cpp
grammar: |
  start: "does not have a deterministic implementation, but you set" _strict_mode
  _strict_mode: "'torch.use_deterministic_algorithms(True)'"
fixes:
  - text: >-
      Call `torch.use_deterministic_algorithms(True, warn_only=True)`, which keeps the other operations
      deterministic. If every result must be reproducible, replace that operation instead.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: put_ does not have a deterministic implementation, but you set 'torch.use_deterministic_algorithms(True)'. You can turn off determinism just for this operation, or you can use the 'warn_only=True' option, if that's acceptable for your application."
  - log: "UserWarning: cumsum_cuda_kernel does not have a deterministic implementation, but you set 'torch.use_deterministic_algorithms(True, warn_only=True)'."
    matches: false
