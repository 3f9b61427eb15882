cause: toolkit-mismatch
title: PyTorch's headers need a newer C++ standard than the build uses
explanation: >-
  An extension that was written for an earlier PyTorch usually sets the older standard itself, with `-std=`.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/aten/src/ATen/ATen.h
grammar: |
  start: "or later compatible compiler is required to use" ("PyTorch" | "ATen")
supersedes: [extension-build-failed]
fixes:
  - text: >-
      In the extension's setup.py or CMakeLists.txt, set the standard that the message names, for both the C++
      compiler and nvcc: `-std=c++17` for C++17, or `-std=c++20` for C++20.
  - text: >-
      If the build sets no standard, or the compiler rejects that one, compile with GCC 11 or later.
examples:
  - log: "all.h:4:2: error: #error C++17 or later compatible compiler is required to use PyTorch."
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/include/ATen/ATen.h:5:2: error: #error C++17 or later compatible compiler is required to use ATen."
  - log: "ATen.h:5:2: error: #error C++20 or later compatible compiler is required to use ATen."
