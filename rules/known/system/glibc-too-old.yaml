cause: extension-mismatch
title: "{{ package or 'A compiled package' }} needs glibc {{ needed }}, which is newer than this system's"
explanation: It was built on a newer Linux. glibc is part of the system, and cannot be upgraded alone.
grammar: |
  start: "GLIBC_" needed "' not found" ["(required by" _GAP* "-packages/" package]
  package: /\w+/
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - {use: build_from_source, with: {issue: glibc-too-old}}
  - text: >-
      Run the job in a container with a newer Linux: Ubuntu 22.04 has glibc 2.35, and 24.04 has 2.39. To stay on
      this system, install an older release of the package.
    action: align-versions
examples:
  - log: "ImportError: /lib64/libc.so.6: version `GLIBC_2.32' not found (required by /srv/venv/lib/python3.11/site-packages/flash_attn_2_cuda.cpython-311-x86_64-linux-gnu.so)"
    says: [flash_attn_2_cuda needs glibc 2.32, Build flash-attn from source]
  - log: "./server: /lib64/libm.so.6: version `GLIBC_2.29' not found (required by ./server)"
    says: A compiled package needs glibc 2.29
