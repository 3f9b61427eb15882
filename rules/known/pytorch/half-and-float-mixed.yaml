cause: mixed-precision
title: An operation was given both 16-bit and float32 tensors
explanation: The model's weights and its inputs, or two parts of the model, have different dtypes.
grammar: |
  start: "expected scalar type " (_half "but found Float" | "Float but found" _half)
      | "must have the same dtype, but got" (_half "and Float" | "Float and" _half)
      | "to have the same dtype, but got:" (_c10_half "!= float" | "float !=" _c10_half)
      | "Input type (" _c10_half ") and bias type (float)"
      | "Input type (float) and bias type (" _c10_half ")"
      | "to have the same dtype, but got query.dtype: float" _GAP* _c10_half
      | "to have the same dtype, but got query.dtype:" _c10_half _GAP* "dtype: float"
      | "Input type (torch.cuda.HalfTensor) and weight type (torch.cuda.FloatTensor)"
      | "Input type (torch.cuda.FloatTensor) and weight type (torch.cuda.HalfTensor)"
  _half: "Half" | "BFloat16"
  _c10_half: ["struct"] ("c10::Half" | "c10::BFloat16")
ignore_if_survived: true
fixes:
  - text: >-
      Run the failing call under `with torch.autocast("cuda"):`, which runs matrix products and convolutions
      in float16, even those that were in float32. For a bfloat16 model, add `dtype=torch.bfloat16`. For a model
      on the CPU, pass `"cpu"` in place of `"cuda"`.
  - text: >-
      If autocast is already on, it does not cover this operation: cast its inputs with `.float()`, and run it
      under `torch.autocast("cuda", enabled=False)`.
  - text: Or load the whole model in float32.
examples:
  - log: "RuntimeError: expected scalar type Half but found Float"
  # recorded with torch 2.13.0
  - log: "RuntimeError: expected scalar type Float but found Half"
  - log: "RuntimeError: expected scalar type Float but found BFloat16"
  - log: "RuntimeError: mat1 and mat2 must have the same dtype, but got Half and Float"
  # recorded with torch 2.13.0
  - log: "RuntimeError: mat1 and mat2 must have the same dtype, but got Float and Half"
  - log: "RuntimeError: Input type (c10::Half) and bias type (float) should be the same"
  - log: "RuntimeError: Input type (struct c10::Half) and bias type (float) should be the same"
  - log: "RuntimeError: Input type (float) and bias type (c10::Half) should be the same"
  - log: "RuntimeError: Input type (torch.cuda.HalfTensor) and weight type (torch.cuda.FloatTensor) should be the same"
  - log: "RuntimeError: Input type (torch.cuda.FloatTensor) and weight type (torch.cuda.HalfTensor) should be the same"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Input type (float) and bias type (c10::BFloat16) should be the same"
  # recorded with torch 2.13.0
  - log: "RuntimeError: expected m1 and m2 to have the same dtype, but got: c10::BFloat16 != float"
  # recorded with torch 2.13.0
  - log: "RuntimeError: Expected query, key, and value to have the same dtype, but got query.dtype: float key.dtype: float and value.dtype: c10::BFloat16 instead."
  - log: "RuntimeError: Expected query, key, and value to have the same dtype, but got query.dtype: c10::Half key.dtype: float and value.dtype: float instead."
  - log: "RuntimeError: expected m1 and m2 to have the same dtype, but got: double != float"
    matches: false
  # These are on different devices, which autocast does not cure.
  - log: "RuntimeError: Input type (torch.cuda.HalfTensor) and weight type (torch.HalfTensor) should be the same"
    matches: false
