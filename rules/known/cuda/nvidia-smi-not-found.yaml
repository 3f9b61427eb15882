cause: no-device
title: The program ran `nvidia-smi`, which is not on PATH
explanation: >-
  It comes with the NVIDIA driver. A node without a GPU usually lacks it, and so does a container that was started
  without GPUs.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/cluster_resolver/slurm_cluster_resolver.py
grammar: |
  start: "directory: 'nvidia-smi'"
ignore_if_survived: true
confidence: likely
alternatives: [bad-config]
check: Run `ls /dev/nvidia*` where the job runs. If there are devices, only the command is missing.
fixes:
  - text: >-
      If the job needs a GPU, give it one, as with Slurm's `--gres=gpu:1`, Docker's `--gpus all` or Apptainer's
      `--nv`. If it has one, add the folder that holds `nvidia-smi` to PATH.
    action: expose-gpu
  - text: >-
      If the call comes from `SlurmClusterResolver`, pass it `gpus_per_node`, so that it need not count the GPUs.
      It fails with 0, so for a job on the CPU pass the number of tasks per node, and `auto_set_gpu=False`.
    action: fix-code
    when: {framework: tensorflow}
examples:
  # recorded with tensorflow 2.22.0
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.12/site-packages/tensorflow/python/distribute/cluster_resolver/slurm_cluster_resolver.py", line 147, in _get_num_nvidia_gpus
      FileNotFoundError: [Errno 2] No such file or directory: 'nvidia-smi'
    says: auto_set_gpu=False
