cause: toolkit-mismatch
title: Visual Studio's C++ compiler is too new for this CUDA toolkit
explanation: >-
  nvcc accepts only the compiler versions that it knows. Toolkits before CUDA 12.4 reject MSVC 14.40
  and later.
grammar: |
  start: "unsupported Microsoft Visual Studio version"
supersedes: [extension-build-failed]
fixes:
  - text: >-
      Use CUDA 12.4 or later with a framework built for it, or an older MSVC toolset
      (`vcvars64.bat -vcvars_ver=14.39`).
    action: align-versions
examples:
  - log: "host_config.h(153): fatal error C1189: #error:  -- unsupported Microsoft Visual Studio version! Only the versions between 2017 and 2022 (inclusive) are supported!"
