cause: feature-unsupported
title: NCCL cannot do this collective on this kind of tensor
explanation: >-
  It has no int16 and no sparse tensors, no bitwise reductions, and reduces float8 only on recent GPUs and
  releases.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/NCCLUtils.cpp
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
grammar: |
  start: "data type is not supported for NCCL process group"
      | "Unsupported Float8 type for NCCL"
      | "NCCL does not support all_reduce with sparse"
      | ("Cannot use ReduceOp.BAND with NCCL" | "Cannot use ReduceOp.BOR with NCCL" | "Cannot use ReduceOp.BXOR with NCCL")
      | "Cannot use ReduceOp.AVG with boolean"
fixes:
  - text: >-
      Convert the tensor for the call: int16 or bool to int32, float8 to bfloat16, and sparse to dense (or use
      `nn.Embedding(sparse=False)`). For flags, use `ReduceOp.MAX` for "or" and `ReduceOp.MIN` for "and".
  - text: For a sparse tensor or a bitwise reduction, you can instead use a group from `new_group(backend="gloo")`.
examples:
  - log: "TypeError: Input tensor data type is not supported for NCCL process group: Short"
  - log: "RuntimeError: Unsupported Float8 type for NCCL reduction"
  - log: "RuntimeError: NCCL does not support all_reduce with sparse tensors. Please use dense tensors instead."
  - log: "ValueError: Cannot use ReduceOp.BOR with NCCL"
  - log: "TypeError: Cannot use ReduceOp.AVG with boolean inputs"
