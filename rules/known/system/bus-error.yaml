cause: shm-exhausted
title: The job probably ran out of shared memory in /dev/shm
explanation: >-
  A process died of SIGBUS (signal 7), which in a training job is usually a write to a full /dev/shm. A
  container gets only 64 MB of it by default. This is neither GPU memory nor disk space.
references:
  - https://github.com/deepspeedai/DeepSpeed/issues/4002
events:
  - crashed__bus
  - worker_exited: {exit_status: ["-7", "135"]}
  - worker_exited: {signal: ["7", BUS, Bus error]}
grade: generic
confidence: likely
alternatives: [host-oom]
check: Run `df -h /dev/shm` where the job runs.
fixes:
  - text: >-
      Enlarge it: `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with
      `medium: Memory` mounted at /dev/shm.
    action: raise-shm
  - text: Turn NCCL's shared-memory transport off, which can be slower.
    env: {NCCL_SHM_DISABLE: "1"}
examples:
  - log: "Bus error (core dumped)"
  - log: "ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -7) local_rank: 1 (pid: 90) of binary: /usr/bin/python"
  - log: "torch.multiprocessing.spawn.ProcessExitedException: process 0 terminated with signal SIGBUS"
  - log: "srun: error: node1: task 0: Bus error (core dumped)"
  - log: "ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 1 (pid: 90) of binary: /usr/bin/python"
    matches: false
