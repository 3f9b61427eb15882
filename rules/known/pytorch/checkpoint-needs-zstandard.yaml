cause: package-mismatch
title: The checkpoint's compression needs a package that is not installed
explanation: The `ZStandard` extension uses `zstandard` or `pyzstd`.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/checkpoint/_extension.py
grammar: |
  start: "ZStandard extension is unavailable"
fixes:
  - text: Install it on every node.
    install: zstandard
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: ZStandard extension is unavailable because no module named 'zstandard' or 'pyzstd'"
