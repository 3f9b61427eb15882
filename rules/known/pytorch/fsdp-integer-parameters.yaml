cause: bad-config
title: FSDP cannot shard integer parameters
explanation: It takes only floating-point ones. Quantized weights are usually stored as integers.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/distributed/fsdp/_flat_param.py
grammar: |
  start: "Cannot flatten integer dtype tensors"
fixes:
  - text: >-
      For a 4-bit model, pass `bnb_4bit_quant_storage=torch.bfloat16` to `BitsAndBytesConfig`, and load the model
      in that dtype. Load any other model without quantization.
  - text: Or pass the modules that have integer parameters to FSDP as `ignored_states`, which leaves them unsharded.
examples:
  # recorded with torch 2.13.0
  - log: "ValueError: Cannot flatten integer dtype tensors"
