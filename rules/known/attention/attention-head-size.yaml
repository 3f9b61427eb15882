cause: feature-unsupported
title: The attention kernel does not support this head size
explanation: Fused attention kernels exist only for some head sizes, usually multiples of 8 up to 128 or 256.
references:
  - https://github.com/Dao-AILab/flash-attention/blob/main/csrc/flash_attn/flash_api.cpp
  - https://github.com/jax-ml/jax/blob/main/jax/_src/cudnn/fused_attention_stablehlo.py
grammar: |
  start: "The head dim must be"
      | "head_dim" _GAP? _GAP? _GAP? _INT "should be a multiple of"
      | "FlashAttention forward only supports head dimension"
      | "FlashAttention backward for head dim"
      | "Head size " _INT "is not supported by"
when: {absent: [extension_unfit__xformers]}
ignore_if_survived: true
supersedes: [fused-attention-unavailable]
fixes:
  - text: >-
      Turn fused attention off.
      {% if stack.may_run("jax") %}In JAX that is `implementation="xla"`, or the program's own flag for the
      attention implementation.{% endif %}
      {% if stack.may_run("pytorch") %}In PyTorch it is `attn_implementation="sdpa"` or `"eager"`, or a
      server's attention backend.{% endif %}
  - text: >-
      Or pad the heads with zeros to a size that the message allows. Pass the original softmax scale, since
      the default one changes with the size.
examples:
  - log: "NotImplementedError: The head dim must be <= 128 and a multiple of 8, but got 192."
  - log: "NotImplementedError: head_dim=160 should be a multiple of 128 if larger"
  - log: "RuntimeError: FlashAttention forward only supports head dimension at most 256"
  - log: "RuntimeError: FlashAttention backward for head dim > 192 requires A100/A800 or H100/H800"
  - log: "ValueError: Head size 72 is not supported by PagedAttention. Supported head sizes are: [64, 80, 96, 112, 128, 256]."
