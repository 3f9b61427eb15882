cause: coordinator-unreachable
title: This TensorFlow worker could not open its port
explanation: >-
  Each task listens on the port that the cluster lists for it. Usually a process from an earlier run holds it,
  or two tasks on this host have the same index.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/distributed_runtime/rpc/grpc_server_lib.cc
grammar: |
  start: "Could not start gRPC server"
confidence: likely
alternatives: [bad-config]
supersedes: [rendezvous-failed, coordinator-port-in-use]
check: Run `ss -ltnp` on that host to see what holds the port.
fixes:
  - text: >-
      Give each task its own `task.index` and a free port in TF_CONFIG, and stop workers that an earlier run
      left. In a notebook, restart the kernel.
    action: fix-network
examples:
  # recorded with tensorflow 2.22.0
  - log: |
      E0301 10:00:00.000001   14253 add_port.cc:83] Failed to add port to server: No address added out of total 1 resolved for '0.0.0.0:42111'
      tensorflow.python.framework.errors_impl.UnknownError: Could not start gRPC server
  - log: "tensorflow.python.framework.errors_impl.UnknownError: Could not start gRPC server"
