cause: coordinator-unreachable
title: torchrun could not create the temporary file of its rendezvous
explanation: With `store_type=file` and no endpoint, it creates that file in the temporary folder.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/rendezvous/c10d_rendezvous_backend.py
grammar: |
  start: "The file creation for C10d store has failed"
fixes:
  - text: >-
      Meet over TCP instead: drop `store_type=file` from `--rdzv_conf`, and give
      `--rdzv_endpoint=FIRST_NODE:29400`.
    action: fix-network
  - text: Or set TMPDIR to a writable folder.
    action: fix-path
examples:
  # recorded with torch 2.13.0
  - log: "torch.distributed.elastic.rendezvous.api.RendezvousError: The file creation for C10d store has failed. See inner exception for details."
