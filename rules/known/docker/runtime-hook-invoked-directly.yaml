cause: container-runtime-missing
title: This host needs `--runtime=nvidia` to give a container a GPU
explanation: >-
  On a Jetson, and wherever the NVIDIA Container Toolkit is set to CDI mode, `--gpus` alone does not work.
references:
  - https://github.com/NVIDIA/nvidia-container-toolkit/blob/main/cmd/nvidia-container-runtime/README.md
grammar: |
  start: "invoking the NVIDIA Container Runtime Hook directly"
supersedes: [no-device, library-missing, nvidia-runtime-missing]
fixes:
  - text: "Start the container with `--runtime=nvidia`, or with `runtime: nvidia` in Compose."
    action: expose-gpu
examples:
  - log: "invoking the NVIDIA Container Runtime Hook directly (e.g. specifying the docker --gpus flag) is not supported. Please use the NVIDIA Container Runtime (e.g. specify the --runtime=nvidia flag) instead.: unknown."
