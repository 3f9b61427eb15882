cause: toolkit-mismatch
title: An extension did not compile
explanation: >-
  This message does not say why. For CUDA code, a common cause is that CUDA_HOME or PATH leads to a CUDA toolkit
  that does not suit the framework. The driver, and the CUDA version in nvidia-smi, play no part.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/cpp_extension.py
grammar: |
  start: "RuntimeError: Error building extension"
      | "RuntimeError: Error compiling objects for extension"
      | "Command '['ninja', '-v'" _GAP* "returned non-zero"
      | "bin/nvcc' failed with exit" | "nvcc.exe' failed with exit"
      | "DeepSpeedCPUAdam" _GAP* "ds_opt_adam"
when: {platform: cuda, absent: [toolkit_unfit, ptxas_unfit__nvcc]}
survivable: true
grade: generic
confidence: possible
alternatives: [source-error, build-tools-missing]
check: Look for the compiler's own error, above or below this message, and compare `nvcc --version` with `torch.version.cuda`.
fixes:
  - {use: install_cuda_toolkit, action: align-versions}
  - text: If the right toolkit is already installed, put its `bin` folder first on PATH. This lists them.
    action: fix-path
    commands: which -a nvcc nvlink
examples:
  - log: "RuntimeError: Error building extension 'fused_adam'"
    machine: {packages: {torch: 2.4.0+cu121}}
    says: cuda-nvcc=12.1
  - log: "AttributeError: 'DeepSpeedCPUAdam' object has no attribute 'ds_opt_adam'"
  - log: |
      /bin/sh: 1: /usr/local/cuda/bin/nvcc: not found
      RuntimeError: Error building extension 'fused_adam'
    matches: false
  - log: |
      nvcc fatal   : Unsupported gpu architecture 'compute_89'
      RuntimeError: Error building extension 'fused_adam'
    matches: false
  - log: "RuntimeError: Error compiling objects for extension"
  - log: "subprocess.CalledProcessError: Command '['ninja', '-v']' returned non-zero exit status 1."
  - log: "error: command '/usr/local/cuda/bin/nvcc' failed with exit status 1"
  - log: "error: command 'C:\\CUDA\\v11.8\\bin\\nvcc.exe' failed with exit code 2"
