cause: package-mismatch
title: "`torch.load` refused to build an object in its safe mode"
explanation: >-
  With `weights_only=True`, the default since PyTorch 2.6, it restores only tensors, plain containers and
  allowlisted classes. A `defaultdict` is refused even if it is allowlisted.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/_weights_only_unpickler.py
grammar: |
  start: "WeightsUnpickler error:" _NL* _refusal
  _refusal: "Can only build Tensor" | "Can only SETITEM"
fixes:
  - text: If you trust the file, pass `weights_only=False` to `torch.load`. That lets the file run code.
  - text: In new checkpoints, save only tensors, numbers, strings, lists and plain dicts.
examples:
  # recorded with torch 2.13.0
  - log: |
      _pickle.UnpicklingError: Weights only load failed. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`.
      Please file an issue with the following so that we can make `weights_only=True` compatible with your use case: WeightsUnpickler error:

      Can only build Tensor, Parameter, OrderedDict or types allowlisted via `add_safe_globals`, but got <class 'numpy.dtypes.Float64DType'>
  # recorded with torch 2.13.0
  - log: |
      _pickle.UnpicklingError: Weights only load failed. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`.
      Please file an issue with the following so that we can make `weights_only=True` compatible with your use case: WeightsUnpickler error:

      Can only SETITEMS for dict, collections.OrderedDict, collections.Counter, but got <class 'collections.defaultdict'>
