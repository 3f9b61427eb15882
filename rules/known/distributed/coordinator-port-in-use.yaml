cause: coordinator-unreachable
title: The coordinator could not listen on its port
explanation: Another job, or a leftover process of this one, is probably using it.
events: [rendezvous_failed__port]
confidence: likely
alternatives: [peer-died]
check: "`ss -ltnp` shows which process has the port."
supersedes: [rendezvous-failed]
fixes:
  - text: Choose another port. Pass `--master_port=29501` to torchrun or deepspeed, or `--main_process_port=29501` to accelerate.
    action: fix-network
  - text: Or stop the processes that an earlier run left behind.
    action: free-gpu
examples:
  - log: "torch.distributed.DistNetworkError: The server socket has failed to listen on any local network address. port: 29500, useIpv6: 0, code: -98, name: EADDRINUSE, message: address already in use"
