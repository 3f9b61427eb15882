cause: coordinator-unreachable
title: The rendezvous had already been closed
explanation: >-
  A launcher closes it when the job ends on any node. This node arrived after that, or reused the id of a
  finished job.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/elastic/rendezvous/dynamic_rendezvous.py
grammar: |
  start: "rendezvous.api.RendezvousClosedError"
confidence: likely
alternatives: [peer-died]
check: See whether another node ended before this one.
grade: vague
fixes:
  - text: >-
      If another node failed first, read its log. Otherwise give each launch its own `--rdzv_id`, such as the
      scheduler's job id, and stop launchers left from the last run.
    action: fix-network
examples:
  # recorded with torch 2.13.0
  - log: "torch.distributed.elastic.rendezvous.api.RendezvousClosedError"
