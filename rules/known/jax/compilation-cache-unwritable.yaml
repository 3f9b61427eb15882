cause: slow-compile
title: JAX cannot use its compilation cache's folder, so the next run compiles again
explanation: >-
  The end of the warning gives the reason, usually a folder that cannot be created, or is read-only, someone
  else's or full. This run's results are not affected.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/compiler.py
grammar: |
  start: "Error reading persistent compilation cache entry" _GAP* _folder_error
      | "Error writing persistent compilation cache entry" _GAP* (_folder_error | "OSError")
  _folder_error: "PermissionError" | "NotADirectoryError" | "FileNotFoundError" | "Read-only file system"
severity: warning
supersedes: [compilation-cache-unreadable]
fixes:
  - text: >-
      Point JAX_COMPILATION_CACHE_DIR, or `jax_compilation_cache_dir` in the program, to a folder that the job
      can write and that has free space.
    action: fix-path
examples:
  # recorded with jax 0.12.1
  - log: "compiler.py:826: UserWarning: Error reading persistent compilation cache entry for 'jit_convert_element_type': NotADirectoryError: [Errno 20] Not a directory: 'f/c'"
  - log: "UserWarning: Error writing persistent compilation cache entry for 'jit_step': PermissionError: [Errno 13] Permission denied: '/cache/jit_step-ab12-cache'"
