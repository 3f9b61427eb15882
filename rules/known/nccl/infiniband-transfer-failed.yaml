cause: nccl-network
title: A transfer over InfiniBand or RoCE failed
explanation: >-
  At start-up, this means that the adapters cannot reach each other. Later on, a link or a peer went down.
references:
  - https://github.com/NVIDIA/nccl/blob/master/docs/userguide/source/troubleshooting/networking_troubleshooting.rst
events: [network_failed__infiniband]
when: {absent: [network_failed__interface, network_failed__plugin]}
grade: vague  # a healthy rank sees this too, when another dies
confidence: likely
alternatives: [peer-died]
check: With NCCL_DEBUG=INFO, the first WARN line of any rank settles it.
supersedes: [nccl-network]
fixes:
  - text: >-
      Check that the ports are active on both nodes, and that NCCL_IB_HCA and NCCL_IB_GID_INDEX select
      adapters on one network.
    action: fix-network
    commands: [ibstat]
  - text: To get running meanwhile, use TCP. It is much slower.
    env: {NCCL_IB_DISABLE: "1"}
  - text: >-
      Let NCCL choose among the real interfaces, or better, name the one that joins the nodes. The command
      lists them.
    action: fix-network
    env: {NCCL_SOCKET_IFNAME: "^docker0,lo"}
    commands: [ip -brief address]
examples:
  - log: "node1:10:20 [0] transport/net_ib.cc:1296 NCCL WARN NET/IB : Got completion from peer 192.0.2.9<4000> with error 12, opcode 0, len 0, vendor err 129"
  - log: "node1:10:20 [0] misc/ibvwrap.cc:278 NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory"
    matches: false
