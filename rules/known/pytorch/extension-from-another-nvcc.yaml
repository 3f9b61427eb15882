cause: toolkit-mismatch
title: A CUDA extension was compiled with another CUDA version than the framework loads
explanation: >-
  nvcc adds calls of `{{ symbol }}` to the code that it compiles, and the CUDA runtime that was loaded does not
  have that function.
references:
  - https://github.com/facebookresearch/detectron2/blob/v0.6/INSTALL.md
  - https://github.com/open-mmlab/mmdetection/issues/385
grammar: |
  start: "undefined symbol:" symbol
  symbol: "__cudaRegisterFatBinaryEnd" | "__cudaPopCallConfiguration" | "__cudaPushCallConfiguration"
confidence: likely
alternatives: [library-mismatch]
check: Compare `nvcc --version` with `torch.version.cuda`.
supersedes: [library-mismatch]
fixes:
  - text: >-
      Make nvcc and the framework use the same CUDA version: point CUDA_HOME and PATH at the toolkit of
      `torch.version.cuda`, or install the framework's build for your nvcc. Then delete the extension's `build`
      folder and its .so files, and build it again.
    action: align-versions
examples:
  - log: "ImportError: /src/detector/_C.cpython-36m-x86_64-linux-gnu.so: undefined symbol: __cudaRegisterFatBinaryEnd"
  - log: "ImportError: /src/lib/_ext/nms/_nms.so: undefined symbol: __cudaPopCallConfiguration"
  - log: "ImportError: /src/lib/_ext/nms/_nms.so: undefined symbol: __cudaPushCallConfiguration"
