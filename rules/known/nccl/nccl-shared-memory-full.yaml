cause: shm-exhausted
title: NCCL ran out of shared memory in /dev/shm
explanation: A container gets only 64 MB of it by default. This is neither GPU memory nor disk space.
references:
  - https://github.com/NVIDIA/nccl/blob/master/docs/userguide/source/troubleshooting/runtime_and_mpi_issues.rst
events:
  - shared_memory_failed__nccl
  - host_transport_failed: {result: ["2"]}  # NCCL's code for a failed system call
confidence: likely
alternatives: [host-oom]
check: Run `df -h /dev/shm` where the job runs.
supersedes: [bus-error, nccl-bus-error, dataloader-bus-error, no-space-left]
fixes:
  - text: >-
      Enlarge it: `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with
      `medium: Memory` mounted at /dev/shm.
    action: raise-shm
  - text: Turn NCCL's shared-memory transport off, which can be slower.
    env: {NCCL_SHM_DISABLE: "1"}
examples:
  - log: "Error while creating shared memory segment /dev/shm/nccl-Ab12Cd (size 9637888)"
    says: --shm-size=8g
  - log: "Error while attaching to shared memory segment /dev/shm/nccl-Ab12Cd (size 9637888)"
  - log: "node1:10:20 [0] include/shm.h:28 NCCL WARN Call to posix_fallocate failed : No space left on device"
  - log: "node1:10:20 [0] misc/shmutils.cc:72 NCCL WARN Error: failed to extend /dev/shm/nccl-Ab12Cd to 4194660 bytes"
  - log: "node1:10:20 [2] NCCL INFO transport/shm.cc:101 -> 2"
  - log: "node1:10:20 [2] NCCL INFO transport/shm.cc:534 -> 1"
    matches: false
