cause: slow-compile
title: JAX cannot read its compilation cache, so it compiles everything again
explanation: An entry is probably damaged, or the backend cannot load it. It only costs start-up time.
references: [https://github.com/jax-ml/jax/blob/main/jax/_src/compiler.py]
events: [slow_compile__cache]
severity: warning
supersedes: [slow-module-compile]
fixes:
  - text: >-
      Delete the cache folder, or give this release of jax and jaxlib its own. If the warning continues,
      upgrade both.
    action: investigate
examples:
  # recorded with jax 0.12.1
  - log: "UserWarning: Error reading persistent compilation cache entry for 'jit_add': error: Error -5 while decompressing data: incomplete or truncated stream"
