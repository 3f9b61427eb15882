cause: coordinator-unreachable
title: The job's store gave an answer that PyTorch did not expect
explanation: >-
  Probably another program listens on its port, or the nodes run releases of PyTorch whose stores speak
  differently. Forked processes that share one connection can also read each other's answers.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/csrc/distributed/c10d/TCPStore.cpp
grammar: |
  start: "Ping failed, invalid value returned from server"
      | "Stop_waiting response is expected"
      | "wait_canceled response is expected"
      | "ready or not_ready response expected"
confidence: likely
alternatives: [package-mismatch]
check: "`ss -ltnp` on the first node shows which process has the port."
supersedes: [rendezvous-failed]
fixes:
  - text: Choose another port, as with `--master_port=29501`, and run the same PyTorch on every node.
    action: fix-network
  - text: >-
      If the program forks after `init_process_group`, do not use the process group or its store in the children.
examples:
  # recorded with torch 2.13.0
  - log: "torch.distributed.DistNetworkError: Ping failed, invalid value returned from server. Expected: 22798, Got: 1347703880"
  - log: "RuntimeError: Stop_waiting response is expected"
  - log: "RuntimeError: wait_canceled response is expected"
  - log: "RuntimeError: ready or not_ready response expected"
