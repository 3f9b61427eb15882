cause: library-mismatch
title: A library was loaded too late to get its thread-local storage
explanation: The process has only a little room for it, which earlier imports used up. This is common on Arm.
grammar: |
  start: ": cannot allocate memory in static TLS block"
fixes:
  - text: Set LD_PRELOAD to the path that the message gives, so that the library is loaded first.
    action: fix-path
examples:
  # recorded with python 3.11.7
  - log: "OSError: /opt/lib/liba.so: cannot allocate memory in static TLS block"
  - log: "ImportError: /usr/lib/aarch64-linux-gnu/libgomp.so.1: cannot allocate memory in static TLS block"
