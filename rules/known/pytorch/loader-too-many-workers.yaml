cause: bad-config
title: The data loader has more workers than the job has CPUs
explanation: The job still runs, but the workers compete for the CPUs, and each takes RAM.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/data/dataloader.py]
grammar: |
  start: "This DataLoader will create" _INT "worker processes in total. Our suggested max number of worker in current system is" cpus
  cpus: _INT
severity: info
fixes:
  - text: Lower `num_workers` to {{ cpus }}, or request more CPUs for the job.
examples:
  # recorded with torch 2.13.0
  - log: "/opt/venv/lib/site-packages/torch/utils/data/dataloader.py:431: UserWarning: This DataLoader will create 4 worker processes in total. Our suggested max number of worker in current system is 2, which is smaller than what this DataLoader is going to create."
    says: "`num_workers` to 2"
