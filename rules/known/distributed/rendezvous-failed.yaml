cause: coordinator-unreachable
title: The processes could not all reach the coordinator
explanation: Either the coordinator's address cannot be reached, or some process never started.
events: [rendezvous_failed__connect, rendezvous_failed__store, rendezvous_failed__attempt]
grade: vague
confidence: likely
alternatives: [peer-died]
check: While rank 0 waits, run `nc -z HOST PORT` from another node.
fixes:
  - text: >-
      Give every process the same coordinator address (`--master_addr`, MASTER_ADDR or `coordinator_address`):
      127.0.0.1 on one machine, or else the first node's IP address, with its port open to the others. Start
      exactly as many processes as the world size.
    action: fix-network
  - text: If nodes start at very different times, raise the start-up timeout.
    action: raise-timeout
examples:
  - log: "torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined."
  - log: "[W socket.cpp:601] [c10d] The client socket cannot be initialized to connect to [localhost]:29500 (errno: 97 - Address family not supported by protocol)."
    matches: false
