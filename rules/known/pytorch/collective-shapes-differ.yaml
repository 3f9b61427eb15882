cause: bad-config
title: A collective's tensors do not fit the size of the group
explanation: Each rank contributes an equal part, so the shapes must agree with the world size.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/Utils.hpp
grammar: |
  start: "output tensor size must be equal to world_size times"
      | "input tensor must be the same size as output size times"
      | "Tensor's dim 0 does not divide equally across"
      | "Number of tensor splits not equal to group size"
      | "Split sizes doesn't match total dim 0 size"
      | "ProcessGroupGloo::allgather: invalid" ("tensor size at index" | "output tensor list at index")
      | "Check failed: outputShape[0] * worldSize == inputShape[0]"
fixes:
  - text: >-
      Size the tensors from `dist.get_world_size(group)`, and pad any first dimension that does not divide by
      it. For unequal parts, pass split sizes, one for each rank.
examples:
  - log: "ValueError: output tensor size must be equal to world_size times input tensor size"
  - log: "ValueError: input tensor must be the same size as output size times world size"
  - log: "RuntimeError: Tensor's dim 0 does not divide equally across group size"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Number of tensor splits not equal to group size"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Split sizes doesn't match total dim 0 size"
  # recorded with torch 2.13.0
  - log: "RuntimeError: ProcessGroupGloo::allgather: invalid tensor size at index 1 (expected (2), got (1))"
  # recorded with torch 2.13.0
  - log: "RuntimeError: ProcessGroupGloo::allgather: invalid output tensor list at index 0 (expected length 2, got 3)"
  # recorded with torch 2.13.0
  - log: "RuntimeError: [rank0]:[F1231 13:50:27.019346566 ProcessGroupGloo.cpp:1537] Check failed: outputShape[0] * worldSize == inputShape[0] (4 vs. 3)."
