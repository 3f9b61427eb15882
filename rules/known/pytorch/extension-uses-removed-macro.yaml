cause: extension-mismatch
title: The extension's source was written for a PyTorch before 1.5
explanation: It uses the macro AT_CHECK, which was renamed.
grammar: |
  start: "AT_CHECK" _GAP ("is undefined" | "was not declared")
supersedes: [extension-build-failed, toolkit-mismatch]
fixes:
  - text: Replace `AT_CHECK` with `TORCH_CHECK` in the extension's .cpp, .cu and .h files, and build it again.
examples:
  - log: 'deform_conv_cuda.cu(62): error: identifier "AT_CHECK" is undefined'
  - log: "deform_conv_cuda.cpp:68:3: error: 'AT_CHECK' was not declared in this scope"
