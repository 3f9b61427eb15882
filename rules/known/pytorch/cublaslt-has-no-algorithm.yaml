cause: library-mismatch
title: This build's cuBLAS has no algorithm for a matrix product
explanation: The float8 and int8 products need a recent cuBLAS. Builds for CUDA 11.8 lack float8 on the RTX 40 series.
grammar: |
  start: "CUBLAS_STATUS_NOT_SUPPORTED when calling" "`"? "cublasLtMatmulAlgoGetHeuristic"
confidence: likely
alternatives: [feature-unsupported]
check: See whether `torch.version.cuda` is below 12.4.
supersedes: [cuda-error]
fixes:
  - text: Install PyTorch's build for CUDA 12.4 or later. {{ say("plan") }}
    use: install_pytorch
    when: {cuda: "<12.4"}
  - text: Use float16 or bfloat16 for the model's weights, in place of float8 or int8.
examples:
  - log: "RuntimeError: CUDA error: CUBLAS_STATUS_NOT_SUPPORTED when calling `cublasLtMatmulAlgoGetHeuristic( ltHandle, computeDesc.descriptor())`"
