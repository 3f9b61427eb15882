cause: build-tools-missing
title: Code has to be compiled, and cuDNN's headers or link library are missing
explanation: >-
  cuDNN is not part of the CUDA toolkit. NVIDIA's wheel has its headers, but in a folder that the compiler does
  not search.
references:
  - https://docs.nvidia.com/deeplearning/cudnn/installation/latest/linux.html
  - https://github.com/NVIDIA/TransformerEngine/issues/918
grammar: |
  start: "fatal error: cudnn.h: No such file"
      | "cannot find -lcudnn"
supersedes: [extension-build-failed]
fixes:
  - text: >-
      Install cuDNN's development package from NVIDIA's repository, such as `libcudnn9-dev-cuda-12` for CUDA 12,
      or build in a `cudnn-devel` image.
  - text: >-
      If only the header is missing and the wheel is installed, add its `nvidia/cudnn/include` folder to CPATH.
examples:
  - log: "cudnn.h:3:10: fatal error: cudnn.h: No such file or directory"
  - log: "/usr/bin/ld: cannot find -lcudnn: No such file or directory"
