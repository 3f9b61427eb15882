cause: feature-unsupported
title: The flash attention kernel does not support this GPU for these inputs
explanation: >-
  Early releases of FlashAttention, including the copy inside PyTorch 2.0, run the backward pass for larger
  heads only on an A100 or H100. They also refuse GPUs that are too old.
references:
  - https://github.com/pytorch/pytorch/issues/98140
  - https://github.com/Lightning-AI/lit-llama/issues/101
  - https://github.com/pytorch/pytorch/pull/99736
grammar: |
  start: "Expected is_sm" _GAP* "to be true"
when: {absent: [flash-attention-1-gpu-unsupported, architecture_unsupported__slow, extension_unfit__xformers]}
ignore_if_survived: true
supersedes: [gpu-too-old-for-kernel, ptxas-too-old, cuda-graph-failure]
fixes:
  - text: >-
      Turn flash attention off. For PyTorch's own attention, call `torch.backends.cuda.enable_flash_sdp(False)`
      at the start of the program. If the traceback ends in the `flash_attn` package, which that call does not
      control, turn off the model's option for flash attention instead.
examples:
  - log: "RuntimeError: Expected is_sm80 || is_sm90 to be true, but got false."
