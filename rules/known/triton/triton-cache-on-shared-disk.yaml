cause: bad-config
title: A file in Triton's cache vanished or went stale while it was in use
explanation: >-
  Several processes compile the same kernel into one cache, by default ~/.triton. On a network file system
  one can replace a file that another is still using.
references:
  - https://github.com/triton-lang/triton/blob/v3.9.0/python/triton/runtime/cache.py
  - https://github.com/triton-lang/triton/issues/2688
  - https://github.com/PrimeIntellect-ai/prime-rl/pull/2305
grammar: |
  start: "No such file or directory: '" _GAP* ".triton/cache/"
      | "Stale file handle: '" _GAP* ".triton/"
      | ".triton/cache/" _GAP* "cannot stat shared object: Stale file handle"
ignore_if_survived: true
confidence: likely
alternatives: [disk-full]
check: See with `df -T ~/.triton` whether that is a network file system, and whether it is full.
fixes:
  - text: Set TRITON_CACHE_DIR to a folder on each node's local disk, such as one under the job's TMPDIR.
examples:
  - log: "FileNotFoundError: [Errno 2] No such file or directory: '/home/u/.triton/cache/ab/kernel.cubin.tmp.pid_1_2'"
  - log: "OSError: [Errno 116] Stale file handle: '/home/u/.triton/cache/ab/kernel.json'"
  - log: "ImportError: /home/u/.triton/cache/ab/__triton_launcher.so: cannot stat shared object: Stale file handle"
