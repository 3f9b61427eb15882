cause: nccl-p2p
title: Accelerate will not use peer-to-peer transfers on these GeForce GPUs
explanation: >-
  RTX 4000 cards do not support them. Accelerate refuses to start until both peer-to-peer and InfiniBand are
  turned off.
references: [https://github.com/huggingface/accelerate/blob/main/src/accelerate/state.py]
grammar: |
  start: "doesn't support faster communication broadband via P2P"
supersedes: [peer-access-failed]
fixes:
  - text: Turn both off. `accelerate launch` does this by itself.
    env: {NCCL_P2P_DISABLE: "1", NCCL_IB_DISABLE: "1"}
  - text: If it still fails, turn the shared-memory transport off as well.
    env: {NCCL_P2P_DISABLE: "1", NCCL_IB_DISABLE: "1", NCCL_SHM_DISABLE: "1"}
examples:
  - log: "NotImplementedError: Using RTX 4000 series doesn't support faster communication broadband via P2P or IB."
    says: [NCCL_P2P_DISABLE=1, NCCL_IB_DISABLE=1]
