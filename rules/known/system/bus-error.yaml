cause: shm-exhausted
title: A process crashed with SIGBUS, which can mean that /dev/shm is full
explanation: >-
  SIGBUS (signal 7) usually means that the process used part of a memory-mapped file that was not
  there. Either /dev/shm or a disk was full, or the file had been truncated or become unreadable. The signal
  alone does not say which.
references:
  - https://github.com/deepspeedai/DeepSpeed/issues/4002
events:
  - crashed__bus
  - worker_exited: {exit_status: ["-7", "135"]}
  - worker_exited: {signal: ["7", BUS, Bus error]}
grade: generic
confidence: possible
alternatives: [file-unreadable, disk-full]
check: Run `df -h` where the job runs.
fixes:
  - text: >-
      If /dev/shm is full, or has only a container's default of 64 MB, enlarge it:
      `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with `medium: Memory` mounted
      at /dev/shm.
    action: raise-shm
  - text: >-
      If the job maps files into memory, as `np.memmap`, Arrow and safetensors do, make sure that nothing
      truncates or overwrites them while it runs. Write a new version under another name, then rename it.
    action: fix-code
  - text: If the log has no stack, run again with Python's fault handler on, to see which call crashes.
    env: {PYTHONFAULTHANDLER: "1"}
    action: investigate
examples:
  # recorded with python 3.11.7, reading a truncated file through np.memmap
  - log: "bash: line 1:  8077 Bus error               python train.py"
    says: [does not say which, truncates]
  - log: "Bus error (core dumped)"
  - log: "ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -7) local_rank: 1 (pid: 90) of binary: /usr/bin/python"
  - log: "torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGBUS"
  - log: "srun: error: node1: task 0: Bus error (core dumped)"
  - log: "ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 1 (pid: 90) of binary: /usr/bin/python"
    matches: false
