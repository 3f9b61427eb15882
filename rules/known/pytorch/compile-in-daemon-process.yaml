cause: bad-config
title: torch.compile cannot start its compile workers from a daemonic process
explanation: >-
  Python does not let a daemonic process, such as a worker of `multiprocessing.Pool`, start children through
  multiprocessing.
references: [https://github.com/pytorch/pytorch/blob/v2.13.0/torch/_inductor/async_compile.py]
grammar: |
  start: "Inductor async compile process pools are disabled in daemonic"
fixes:
  - text: Start the compile workers as ordinary subprocesses.
    env: {TORCHINDUCTOR_WORKER_START: subprocess}
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Inductor async compile process pools are disabled in daemonic multiprocessing processes. Set torch._inductor.config.worker_start_method = 'subprocess' (or TORCHINDUCTOR_WORKER_START=subprocess) to use the SubprocPool path, which is not affected by the daemon restriction."
