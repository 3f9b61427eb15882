cause: nccl-p2p
title: CUDA refused one of the ways in which NCCL shares memory between GPUs
explanation: This is common under WSL, in virtual machines and in containers.
grammar: |
  start: "Cuda failure" _INT ("'unknown error'" | "'invalid argument'" | "'operation not supported'")
confidence: likely
alternatives: [driver-too-old]
check: With NCCL_DEBUG=WARN, the first warning names the transport that failed.
grade: generic
supersedes: [no-headroom, cuda-error]
fixes:
  - text: Turn off NCCL's newer memory interface and its direct transfers. This can be slower.
    env: {NCCL_CUMEM_HOST_ENABLE: "0", NCCL_NVLS_ENABLE: "0", NCCL_P2P_DISABLE: "1"}
examples:
  - log: "Cuda failure 999 'unknown error'"
  - log: "Cuda failure 1 'invalid argument'"
  - log: "Cuda failure 801 'operation not supported'"
