cause: fork-after-init
title: A worker that was forked after JAX had started never answered
explanation: >-
  JAX warned of the fork earlier in the log. A fork copies JAX's locks but not its threads, so a child that
  uses JAX waits for ever.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/xla_bridge.py]
grammar: |
  start: "multiprocessing.context.TimeoutError"
      | "DataLoader timed out after"
# JAX warns at every fork, and most do no harm, so the warning alone is not a finding.
when: {present: [forked_after_init__warning]}
survivable: true
ignore_if_survived: true
confidence: likely
alternatives: [stalled]
check: See whether the workers use JAX, as any `jax.numpy` call does. If they do not, they were only slow.
supersedes: [cpu-fallback]
fixes:
  - text: >-
      Start the workers with `multiprocessing.set_start_method("spawn")`, or with
      `multiprocessing_context="spawn"` for a DataLoader.
    action: use-spawn
  - text: Or do not use the GPU before the fork, or do not use it in the workers.
examples:
  # recorded with jax 0.12.1
  - log: |
      popen_fork.py:66: RuntimeWarning: os.fork() was called. os.fork() is incompatible with multithreaded code, and JAX is multithreaded, so this will likely lead to a deadlock.
      multiprocessing.context.TimeoutError
  - log: |
      popen_fork.py:66: RuntimeWarning: os.fork() was called. os.fork() is incompatible with multithreaded code, and JAX is multithreaded, so this will likely lead to a deadlock.
      RuntimeError: DataLoader timed out after 60 seconds
  - log: "RuntimeError: DataLoader timed out after 60 seconds"
    matches: false
