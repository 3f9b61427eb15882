cause: coordinator-unreachable
title: A gRPC server could not open its port
explanation: >-
  Usually a process from an earlier run holds it, or two processes of this job both act as the server.
  {% if stack.may_run("jax") %}In JAX, process 0 listens on the port of the coordinator address, and some
  releases crash with a segmentation fault if it cannot.{% endif %}
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/distributed/service.cc
grammar: |
  start: "No address added out of total"
when: {absent: [grpc-server-not-started, coordinator-server-not-started]}
ignore_if_survived: true
confidence: likely
alternatives: [bad-config]
check: Run `ss -ltnp` on that host to see what holds the port.
supersedes: [native-crash, rendezvous-failed, coordinator-port-in-use]
fixes:
  - text: >-
      Use a free port{% if stack.may_run("jax") %}. With JAX, put it in the coordinator address of every process,
      and give only one process the id 0{% endif %}.
    action: fix-network
  - text: Or, if an earlier run of yours holds the port, stop it.
    action: free-gpu
examples:
  # recorded with jax 0.10.2
  - log: |
      E0301 10:00:00.000001   12426 add_port.cc:83] Failed to add port to server: No address added out of total 1 resolved for '127.0.0.1:46523'
      bash: line 1: 12426 Segmentation fault      python train.py
  # recorded with jax 0.4.30
  - log: |
      E0301 10:00:00.000000001    8769 server_chttp2.cc:40]        {"created":"@1798734610.448510264","description":"No address added out of total 1 resolved","file_line":395,"referenced_errors":[{"description":"Address already in use","errno":98,"syscall":"bind"}]}
      bash: line 1:  8769 Segmentation fault      python train.py
