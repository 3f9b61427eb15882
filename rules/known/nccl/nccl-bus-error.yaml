cause: shm-exhausted
title: NCCL crashed with SIGBUS, probably because /dev/shm is full
explanation: >-
  NCCL passes data between the processes of a node through /dev/shm, and touching a page for which that has no
  room raises SIGBUS. A container gets only 64 MB of it by default.
references:
  - https://github.com/msr-fiddle/pipedream/issues/76
grammar: |
  start: "Bus error: nonexistent physical address)" _NL _TOP_FRAMES
  _TOP_FRAMES: /(?:[^\n]*\n){1,6}?[^\n]*(?:libnccl|nccl[A-Z])/
confidence: likely
alternatives: [host-oom]
check: Run `df -h /dev/shm` where the job runs.
supersedes: [bus-error]
fixes:
  - text: >-
      Enlarge it:
      `docker run --shm-size=8g` or `--ipc=host`, or in Kubernetes an `emptyDir` with `medium: Memory` mounted
      at /dev/shm.
    action: raise-shm
  - text: Turn NCCL's shared-memory transport off, which can be slower.
    env: {NCCL_SHM_DISABLE: "1"}
examples:
  - log: |
      [node1:10 :0:20] Caught signal 7 (Bus error: nonexistent physical address)
      ==== backtrace (tid:     20) ====
       0 0x0000000000043090 killpg()  ???:0
       1 0x000000000007587d ncclGroupEnd()  ???:0
  - log: |
      [node1:10 :0:20] Caught signal 7 (Bus error: nonexistent physical address)
      ==== backtrace (tid:     20) ====
       0 0x0000000000043090 killpg()  ???:0
       1 0x000000000007587d PyArray_Sum()  ???:0
    matches: false
