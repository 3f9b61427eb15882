cause: toolkit-mismatch
title: The C++ compiler is too old for PyTorch's headers
explanation: Extensions for PyTorch 2.1 and later need C++17, from GCC 9 or later.
grammar: |
  start: "build PyTorch with a too old version of GCC"
      | "or later compatible compiler is required to use" ("PyTorch" | "ATen")
supersedes: [extension-build-failed]
fixes:
  - text: >-
      Compile with GCC 11, which every CUDA from 11.5 on accepts. If the extension's setup.py passes
      `-std=c++14`, change that to `-std=c++17`.
    use: use_gcc
    with: {major: "11"}
examples:
  - log: "#error \"You're trying to build PyTorch with a too old version of GCC. We need GCC 9 or later.\""
  - log: "all.h:4:2: error: #error C++17 or later compatible compiler is required to use PyTorch."
