cause: bad-config
title: "`SlurmClusterResolver` was used outside a Slurm job step"
explanation: It reads variables that only `srun` sets. A plain `python` in a batch script does not have them.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/cluster_resolver/slurm_cluster_resolver.py
grammar: |
  start: "Not running inside a SLURM step?"
fixes:
  - text: Start the program with `srun python ...`. Outside Slurm, describe the cluster in TF_CONFIG instead.
examples:
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: SLURM_PROCID not found in environment. Not running inside a SLURM step?"
