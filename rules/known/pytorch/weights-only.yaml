cause: package-mismatch
title: "`torch.load` refused to load {{ symbol }}"
explanation: Since PyTorch 2.6, `torch.load` accepts only tensors and allowlisted classes by default.
references: [https://docs.pytorch.org/docs/stable/notes/serialization.html]
grammar: |
  start: "Unsupported global: GLOBAL" symbol
  symbol: /[\w.]+/
when: {packages: {torch: ">=2.6"}}
fixes:
  # NumPy's values and whole models are made of several classes, and the message names only the first.
  - text: >-
      If you trust the file, {% if symbol.startswith(("numpy.", "torch.nn.")) %}pass `weights_only=False` to
      `torch.load`. That lets the file run code. Allowing {{ symbol }} alone is seldom enough, because the file
      holds other classes too.{% elif symbol == "collections.defaultdict" %}pass `weights_only=False` to
      `torch.load`. That lets the file run code. Allowing the class works only for an empty one.{% else %}call
      `torch.serialization.add_safe_globals([{{ symbol.removeprefix("__main__.") }}])` before loading it.{% endif %}
  - text: If you trust the file, restore the old default. That lets any file that the job loads run code.
    env: {TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD: "1"}
examples:
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL __main__.Config was not an allowed global by default."
    says: add_safe_globals([Config])
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL collections.defaultdict was not an allowed global by default."
    says: weights_only=False
  # recorded with torch 2.13.0
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global by default. Please use `torch.serialization.add_safe_globals([argparse.Namespace])` or the `torch.serialization.safe_globals([argparse.Namespace])` context manager to allowlist this global if you trust this class/function."
  # recorded with torch 2.13.0
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL numpy._core.multiarray.scalar was not an allowed global by default."
    says: weights_only=False
  # recorded with torch 2.13.0
  - log: "WeightsUnpickler error: Unsupported global: GLOBAL torch.nn.modules.container.Sequential was not an allowed global by default."
    says: weights_only=False
