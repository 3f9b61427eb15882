cause: nccl-network
title: Gloo could not connect the ranks to each other
explanation: >-
  Gloo listens on the address of the machine's hostname. That is often a loopback address, which other nodes
  cannot reach.
references:
  - https://github.com/meta-pytorch/data/issues/1142
  - https://github.com/sgl-project/sglang/issues/3226
events: [network_failed__gloo]
when:
  absent:
    - network_failed__interface
    - network_failed__plugin
    - network_failed__infiniband
    - network_failed__completion
    - network_failed__socket
grade: vague  # a healthy rank sees this too, when another dies
confidence: likely
alternatives: [peer-died]
check: See whether `hostname -i` on each node gives an address that the others can reach.
fixes:
  - use: use_default_interface
examples:
  - log: "RuntimeError: Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error"
