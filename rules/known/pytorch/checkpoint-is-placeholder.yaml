cause: file-unreadable
title: The checkpoint file holds text, not weights
explanation: >-
  Its first byte is that of a Git LFS pointer (`v`) or of a web page (`<`). A clone without Git LFS, or a
  download that returned an error or sign-in page, leaves such a file.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/serialization.py
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/_weights_only_unpickler.py
  - https://github.com/huggingface/transformers/blob/v4.46.0/src/transformers/modeling_utils.py
grammar: |
  start: "invalid load key, 'v'"
      | "invalid load key, '<'"
      | "Unsupported operand 118"
      | "Unsupported operand 60"
      | "You seem to have cloned a repository without having git-lfs"
supersedes: [weights-only-format]
fixes:
  - text: >-
      Get the real file. In a cloned repository, install Git LFS and run this. Otherwise download it again
      from its direct link.
    commands: git lfs pull
examples:
  # recorded with torch 2.13.0
  - log: "_pickle.UnpicklingError: invalid load key, 'v'."
  # recorded with torch 2.13.0
  - log: "_pickle.UnpicklingError: invalid load key, '<'."
  - log: "WeightsUnpickler error: Unsupported operand 118"
  - log: "WeightsUnpickler error: Unsupported operand 60"
  - log: "OSError: You seem to have cloned a repository without having git-lfs installed."
  # recorded with torch 2.13.0
  - log: |
      _pickle.UnpicklingError: Weights only load failed. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`.
      Please file an issue with the following so that we can make `weights_only=True` compatible with your use case: WeightsUnpickler error:

      Unsupported operand 118
  # recorded with torch 2.13.0
  - log: |
      _pickle.UnpicklingError: Weights only load failed. In PyTorch 2.6, we changed the default value of the `weights_only` argument in `torch.load` from `False` to `True`.
      Please file an issue with the following so that we can make `weights_only=True` compatible with your use case: WeightsUnpickler error:

      Unsupported operand 60
