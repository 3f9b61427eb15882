cause: package-mismatch
title: "`torch.load` refused to load {{ symbol }}"
explanation: Since PyTorch 2.6, `torch.load` accepts only tensors and allowlisted classes by default.
references: [https://docs.pytorch.org/docs/stable/notes/serialization.html]
grammar: |
  start: "Unsupported global: GLOBAL" symbol
  symbol: /[\w.]+/
when: {packages: {torch: ">=2.6"}}
fixes:
  - text: If you trust the file, call `torch.serialization.add_safe_globals([{{ symbol }}])` before loading it.
  - text: If you trust the file, restore the old default.
    env: {TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: "1"}
examples:
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global"
