cause: feature-unsupported
title: A PyTorch operation does not support float16 on this device
explanation: >-
  Many operations have no float16 kernel for the CPU, so this often means that a half-precision model is on
  the CPU by mistake.
grammar: |
  start: "not implemented for 'Half'"
      | "not implemented for 'ComplexHalf'"
      | "Unsupported XLA type 10"  // 10 is float16
fixes:
  - text: >-
      Load the model in float32: remove `.half()` and `torch_dtype=torch.float16`, or pass the program's option
      for it, such as `--no-half`.
  - text: If the machine has a GPU that PyTorch does not see, install its CUDA build. {{ say("plan") }}
    use: install_pytorch
    action: install-gpu-build
    when: {platform: cuda}
examples:
  - log: "RuntimeError: \"LayerNormKernelImpl\" not implemented for 'Half'"
  # recorded with torch 2.13.0
  - log: "NotImplementedError: \"geqrf_cpu\" not implemented for 'Half'"
  - log: "RuntimeError: \"abs_cuda\" not implemented for 'ComplexHalf'"
  - log: "RuntimeError: torch_xla/csrc/tensor_util.cpp:1132 : Unsupported XLA type 10"
  - log: "RuntimeError: torch_xla/csrc/helpers.cpp:212 : Unsupported XLA type 15"
    matches: false
