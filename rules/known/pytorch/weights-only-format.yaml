cause: package-mismatch
title: "`torch.load` cannot read this file's format in its safe mode"
explanation: >-
  `weights_only=True`, the default since PyTorch 2.6, reads neither the old tar format nor newer pickle
  protocols. A file that is not a checkpoint fails in the same way.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/serialization.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/_weights_only_unpickler.py
grammar: |
  start: "Cannot use ``weights_only=True`` with files saved in the legacy"
      | "WeightsUnpickler error:" _NL* "Unsupported operand"
confidence: likely
alternatives: [file-unreadable]
check: If it also fails with `weights_only=False`, the file is damaged or in another format.
fixes:
  - text: If you trust the file, pass `weights_only=False` to `torch.load`. That lets the file run code.
examples:
  # recorded with torch 2.13.0
  - log: "RuntimeError: Cannot use ``weights_only=True`` with files saved in the legacy .tar format. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`."
  - log: "WeightsUnpickler error: Unsupported operand 149"
  # recorded with torch 2.13.0
  - log: |
      _pickle.UnpicklingError: Weights only load failed. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`.
      Please file an issue with the following so that we can make `weights_only=True` compatible with your use case: WeightsUnpickler error:

      Unsupported operand 149
