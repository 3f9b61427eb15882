cause: feature-unsupported
title: A PyTorch operation does not support bfloat16
explanation: This release of PyTorch has no bfloat16 kernel for that operation on this device.
grammar: |
  start: "not implemented for 'BFloat16'"
fixes:
  - text: >-
      Cast that operation's inputs to float32 with `.float()`, or {% if stack.server %}use float16:
      `--dtype=half`.{% else %}load the model in float32. Some of these operations also take
      float16.{% endif %}
  - text: Or upgrade PyTorch. Newer releases support bfloat16 in more operations.
    action: align-versions
examples:
  # recorded with torch 2.13.0
  - log: "NotImplementedError: \"geqrf_cpu\" not implemented for 'BFloat16'"
  - log: "RuntimeError: \"nll_loss_forward_reduce_cuda_kernel_2d_index\" not implemented for 'Float'"
    matches: false
