cause: invalid-device
title: JAX could not open any of the GPUs that it was told to use
explanation: >-
  A process numbers its visible GPUs from 0. Its rank may point past them, or they may be full. An earlier
  line usually says which.
events: [no_gpu__usable]
grade: generic
confidence: possible
alternatives: [gpu-busy]
check: Run `nvidia-smi` in the same task. Count the GPUs, and see whether they are free.
fixes:
  - use: one_gpu_per_rank
  - text: Look for a fixed device number in the program or its configuration.
  - text: Let each task see all of the node's GPUs, with `--gres=gpu:N` in place of `--gpus-per-task=1`.
    action: expose-gpu
    when: {scheduler: slurm}
examples:
  - log: "RuntimeError: Unable to initialize backend 'cuda': INTERNAL: no supported devices found for platform CUDA"
    says: "Under Slurm: Let each task"
