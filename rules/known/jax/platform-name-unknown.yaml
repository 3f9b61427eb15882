cause: bad-config
title: JAX_PLATFORMS names a backend that this installation does not have
explanation: >-
  Every name in the list must start, and this one is misspelled or has no plugin. The name for NVIDIA GPUs is
  `cuda`; `gpu` makes JAX start ROCm too.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/xla_bridge.py
grammar: |
  start: "is not in the list of known backends:" _GAP* "'cuda'"
      | "RuntimeError: Unable to initialize backend 'rocm': module 'jaxlib.xla_extension' has no attribute 'GpuAllocatorConfig'"
confidence: likely
alternatives: [cpu-only-build]
supersedes: [cpu-only-build, cpu-fallback]
when: {absent: [noise__other_backends]}
check: If the job is meant for that other device, install its plugin instead.
fixes:
  - text: Name the NVIDIA backend exactly, and change any `jax_platforms` setting in the program to match.
    env: {JAX_PLATFORMS: "cuda,cpu"}
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Backend 'rocm' is not in the list of known backends: ['cpu', 'tpu', 'proxy', 'cuda']."
  - log: "RuntimeError: Unable to initialize backend 'cuda': Backend 'cuda' is not in the list of known backends: ['cpu', 'tpu']."
    matches: false
  # recorded with jax 0.4.30
  - log: "RuntimeError: Unable to initialize backend 'rocm': module 'jaxlib.xla_extension' has no attribute 'GpuAllocatorConfig' (set JAX_PLATFORMS='' to automatically choose an available backend)"
