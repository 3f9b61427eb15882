cause: collective-timeout
title: Two ranks disagree about the size of a Gloo collective
explanation: >-
  A rank received more data than it expected. The ranks passed tensors of different sizes, or called collectives
  in a different order.
references:
  - https://github.com/pytorch/gloo/blob/70dc360272dfc57e3617184c78ff9b06f8cd4757/gloo/transport/tcp/pair.cc
grammar: |
  start: "op.preamble.length <= op.nbytes"
      | "Received data size doesn't match expected size"
supersedes: [collective-timeout]
fixes:
  - text: >-
      Make every rank call the same collectives in the same order, with the same shapes and dtypes. Pad inputs
      whose length varies, or use `all_gather_object`.
  - text: To have PyTorch name the call that differs, run once with its checks on.
    action: investigate
    env: {TORCH_DISTRIBUTED_DEBUG: DETAIL}
examples:
  - log: "  what():  [enforce fail at gloo/transport/tcp/pair.cc:456] op.preamble.length <= op.nbytes. 400 vs 4"
  # recorded with torch 2.13.0
  - log: "what():  [enforce fail at third_party/gloo/gloo/transport/tcp/pair.cc:456] op.preamble.length <= op.nbytes. 100 vs 4. Received data size doesn't match expected size."
  - log: "RuntimeError: Received data size doesn't match expected size. Is there a distributed collective mismatch in your code?"
