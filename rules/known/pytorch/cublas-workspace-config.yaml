cause: bad-config
title: Deterministic mode needs CUBLAS_WORKSPACE_CONFIG
explanation: cuBLAS is deterministic only with a fixed workspace, which must be set before CUDA starts.
references: [https://pytorch.org/docs/2.4/_sources/notes/randomness.rst.txt]
grammar: |
  start: "you must set an environment variable before running your PyTorch application: CUBLAS_WORKSPACE"
fixes:
  - text: Give cuBLAS a fixed workspace.
    env: {CUBLAS_WORKSPACE_CONFIG: ":4096:8"}
examples:
  - log: "RuntimeError: Deterministic behavior was enabled. To enable deterministic behavior in this case, you must set an environment variable before running your PyTorch application: CUBLAS_WORKSPACE_CONFIG=:4096:8 or CUBLAS_WORKSPACE_CONFIG=:16:8."
    says: export CUBLAS_WORKSPACE_CONFIG=:4096:8
