cause: feature-unsupported
title: This option of `svd` or `eigh` does not exist on the device
explanation: >-
  `subset_by_index` is for TPUs, and the divide-and-conquer SVD is not available on NVIDIA GPUs.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/lax/linalg.py
grammar: |
  start: "subset_by_index not supported on CPU and GPU"
      | "subset_by_index not implemented for CPU and GPU"
      | "Divide-and-conquer SVD (SvdAlgorithm.DIVIDE_AND_CONQUER)"
fixes:
  - text: Leave `algorithm` and `subset_by_index` at their defaults, and slice the full result.
examples:
  # recorded with jax 0.12.1
  - log: "NotImplementedError: subset_by_index not supported on CPU and GPU"
  # recorded with jax 0.12.1
  - log: "NotImplementedError: subset_by_index not implemented for CPU and GPU"
  # recorded with jax 0.12.1
  - log: "NotImplementedError: Divide-and-conquer SVD (SvdAlgorithm.DIVIDE_AND_CONQUER) is only supported on AMD (ROCm) GPUs, not on NVIDIA CUDA."
