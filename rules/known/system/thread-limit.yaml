cause: resource-limit
title: The process could not start another thread
explanation: >-
  It reached a limit on the user's processes (`ulimit -u`), the container's (`--pids-limit`), or its address
  space. Maths libraries start a thread for each core, in every rank and worker.
references: [https://man7.org/linux/man-pages/man3/pthread_create.3.html]
grammar: |
  start: "can't start new thread"
      | "Thread creation failed: Resource temporarily unavailable"
      | "creation via pthread_create() failed"
      | "blas_thread_init: pthread_create failed"
      | "Error #34: System unable to allocate necessary resources"
ignore_if_survived: true
confidence: likely
alternatives: [host-oom]
check: >-
  Compare `ps -L -u $USER | wc -l` with `ulimit -u`. If even one thread fails in a container, update Docker:
  old releases block `clone3`.
fixes:
  - text: Start fewer threads in each process, and halve the number of data loader workers.
    env: {OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1"}
  - text: >-
      JAX and TensorFlow size their thread pools by the CPUs that the process may use. Give it fewer, as with
      `taskset -c 0-7`.
    when: {framework: [jax, tensorflow]}
  - text: Or raise the limit.
    commands: ulimit -u "$(ulimit -Hu)"
examples:
  # recorded with python 3.11.7
  - log: "RuntimeError: can't start new thread"
  - log: "libgomp: Thread creation failed: Resource temporarily unavailable"
  - log: "OpenBLAS blas_thread_init: pthread_create failed for thread 30 of 64: Resource temporarily unavailable"
  - log: "OMP: Error #34: System unable to allocate necessary resources for OMP thread:"
  - log: "RuntimeError: can't create new thread at interpreter shutdown"
    matches: false
  - log: "F0301 10:00:00.000001 100 env.cc:93] Check failed: ret == 0 (11 vs. 0) Thread tf_XLAEigen creation via pthread_create() failed."
