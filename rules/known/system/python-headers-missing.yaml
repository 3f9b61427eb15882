cause: build-tools-missing
title: Code has to be compiled, and Python's headers are missing
explanation: >-
  Triton and extensions compile against Python.h. Linux distributions ship it in a separate package, and
  the embedded Python for Windows leaves it out.
references:
  - https://github.com/sgl-project/sglang/pull/18644
  - https://github.com/woct0rdho/triton-windows/issues/113
grammar: |
  start: "Python.h: No such file"
      | "include file 'Python.h' not found"
      | "Cannot open include file: 'Python.h'"
      | "'Python.h' file not found"
      | "Failed to find Python libs"
      | "cannot open file 'python" _INT ".lib'"
supersedes: [extension-build-failed, triton-helper-build-failed]
fixes:
  - use: install_python_headers
  - text: If it is `torch.compile` that compiles, you can turn that off. The job then runs more slowly.
    env: {TORCHDYNAMO_DISABLE: "1"}
    when: {framework: pytorch}
examples:
  # recorded with python 3.11.7
  - log: "main.c:1:10: fatal error: Python.h: No such file or directory"
    machine: {python: "3.12"}
    says: apt-get install python3.12-dev
  - log: "C:/Temp/tmp8x2kq1/cuda_utils.c:14: error: include file 'Python.h' not found"
    machine: {system: windows}
    says: Copy the `include` and `libs` folders
  - log: "main.c(5): fatal error C1083: Cannot open include file: 'Python.h': No such file or directory"
  - log: "main.cpp:2:10: fatal error: 'Python.h' file not found"
  - log: "windows_utils.py:315: UserWarning: Failed to find Python libs."
  - log: "LINK : fatal error LNK1104: cannot open file 'python311.lib'"
