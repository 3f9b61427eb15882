cause: feature-unsupported
title: The fused attention kernel accepts only 16-bit inputs
explanation: The query, key and value have another dtype, usually float32.
references:
  - https://github.com/Dao-AILab/flash-attention/blob/main/csrc/flash_attn/flash_api.cpp
  - https://github.com/jax-ml/jax/blob/main/jax/_src/cudnn/fused_attention_stablehlo.py
grammar: |
  start: "Q must be fp16/bf16"
      | ("FlashAttention only support" | "FlashAttention only supports") "fp16"
when: {absent: [extension_unfit__xformers]}
ignore_if_survived: true
supersedes: [fused-attention-unavailable, attention-head-size]
fixes:
  - text: >-
      Cast the query, key and value to bfloat16 or float16, or turn fused attention off.
      {% if stack.may_run("jax") %}In JAX that is `implementation="xla"`, or the program's own flag for the
      attention implementation.{% endif %}
      {% if stack.may_run("pytorch") %}In PyTorch it is `attn_implementation="sdpa"` or `"eager"`, or a
      server's attention backend.{% endif %}
examples:
  - log: "NotImplementedError: Q must be fp16/bf16/fp8_e4m3fn/fp8_e5m2, got float32"
  - log: "RuntimeError: FlashAttention only support fp16 and bf16 data type"
