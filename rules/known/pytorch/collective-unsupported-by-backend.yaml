cause: feature-unsupported
title: The process group's backend does not have this operation
explanation: Each backend implements only some collectives, and Gloo has gained them release by release.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/Backend.hpp
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/distributed_c10d.py
grammar: |
  start: "ProcessGroupNCCL does not support"
      | "ProcessGroupGloo does not support"
      | "Backend gloo does not support"
      | "Backend nccl does not support"
      | "monitored_barrier is only implemented for GLOO"
      | ("Cannot use ReduceOp.AVG with Gloo" | "Cannot use ReduceOp.PREMUL_SUM with Gloo")
      | "no support for _allgather_base in Gloo"
fixes:
  - text: >-
      If the line names Gloo, use `backend="nccl"` with tensors on the GPU, or a newer PyTorch. In place of
      `AVG`, sum and divide by the world size.
  - text: >-
      If it names NCCL or `monitored_barrier`, make that call in a second group from
      `new_group(backend="gloo")`. With NCCL, `recv` needs a `src`.
examples:
  - log: "RuntimeError: ProcessGroupNCCL does not support recvAnysource"
  - log: "RuntimeError: ProcessGroupGloo does not support reduce_scatter"
  - log: "RuntimeError: Backend gloo does not support alltoall"
  - log: "RuntimeError: Backend nccl does not support monitoredBarrier, only GLOO supports monitored barrier."
  - log: "ValueError: monitored_barrier is only implemented for GLOO backend."
  # recorded with torch 2.13.0
  - log: "RuntimeError: Cannot use ReduceOp.PREMUL_SUM with Gloo"
  - log: "RuntimeError: Cannot use ReduceOp.AVG with Gloo"
  - log: "RuntimeError: no support for _allgather_base in Gloo process group"
