cause: harmless
title: '"Torch was not compiled with flash attention": usual on Windows; PyTorch uses another attention kernel'
explanation: The memory-efficient or the math kernel computes the same attention.
references: [https://github.com/kijai/ComfyUI-CogVideoXWrapper/issues/97]
grammar: |
  start: "1Torch was not compiled with flash attention"
examples:
  - log: "train.py:12: UserWarning: 1Torch was not compiled with flash attention."
  - log: "train.py:12: UserWarning: Torch was not compiled with flash attention."
    matches: false
