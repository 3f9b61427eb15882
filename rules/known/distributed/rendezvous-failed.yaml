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
      Give every process the same coordinator address and port (`coordinator_address`, or MASTER_ADDR and
      MASTER_PORT). Other nodes must be able to reach it, with no proxy or firewall in the way.
    action: fix-network
  - text: Check that as many processes start as the job expects, each with its own rank.
  - text: If nodes start at very different times, raise the start-up timeout.
    action: raise-timeout
examples:
  - log: "torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined."
  - log: "[W socket.cpp:601] [c10d] The client socket cannot be initialized to connect to [localhost]:29500 (errno: 97 - Address family not supported by protocol)."
    matches: false
