cause: duplicate-gpu
title: Two ranks are on the same GPU
explanation: >-
  {% if bus %}Ranks {{ first }} and {{ second }} both use the GPU at bus address {{ bus }}.{% endif %}
  NCCL needs one GPU for each rank, and reports anything else as invalid usage.
references: [https://github.com/NVIDIA/nccl/blob/master/src/init.cc]
grammar: |
  start: "Duplicate GPU detected" [": rank" first "and rank" second "both on CUDA device" bus]
      | "Multiple Ranks are using the same GPU"
  first: _INT
  second: _INT
  bus: /[\da-f]+/
# These have rules that guess at the reason for the NCCL error that follows.
supersedes: [duplicate-gpu, nccl-network, no-headroom]
fixes:
  - use: one_gpu_per_rank
  - text: Look for a fixed `cuda:0`, or a CUDA_VISIBLE_DEVICES that lists fewer GPUs than there are ranks.
examples:
  - log: "node1:10:20 [0] init.cc:737 NCCL WARN Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 1a000"
    says: Ranks 0 and 1 both use the GPU at bus address 1a000.
  - log: "node1:10:20 [0] init.cc:1057 NCCL WARN Multiple Ranks are using the same GPU/Partition. Set NCCL_MULTI_RANK_GPU_ENABLE=1 to enable this configuration."
