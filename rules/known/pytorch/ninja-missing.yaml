cause: build-tools-missing
title: The job compiles code as it runs, and ninja is not on PATH
explanation: >-
  PyTorch runs the `ninja` program to build extensions. A copy in the job's environment is found only if
  that environment is activated.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/cpp_extension.py
grammar: |
  start: "Ninja is required to load C++ extensions"
      | "No such file or directory: 'ninja'"
supersedes: [extension-build-failed]
fixes:
  - {use: install_package, with: {requirement: ninja}}
  - text: If it is already installed, activate the environment before starting the job.
    action: fix-path
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Ninja is required to load C++ extensions (pip install ninja to get it)"
    says: python -m pip install ninja
  - log: "FileNotFoundError: [Errno 2] No such file or directory: 'ninja'"
