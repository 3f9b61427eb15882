cause: extension-mismatch
title: A compiled package cannot use its CUDA kernels
explanation: >-
  Such packages leave their kernels out, without failing, if they find no CUDA toolkit or no PyTorch while
  they are built.
references:
  - https://github.com/facebookresearch/detectron2/blob/v0.6/INSTALL.md
grammar: |
  start: "Not compiled with GPU support"
      | "Not compiled with CUDA support"
      | "implementation for device cuda:" _INT "not found"
      | "NameError: name '_C' is not defined"
      | "Failed to load custom C++ ops"
      | "No module named '" _kernel_module
  _kernel_module: "flash_attn_2_cuda" | "vllm._C" | "selective_scan_cuda" | "causal_conv1d_cuda"
when: {absent: gpu_build_missing__cuda}
survivable: true
confidence: likely
alternatives: [library-mismatch]
check: Run `pip check`, and see which package was installed or upgraded last.
supersedes: [package-mismatch, cpu-fallback]
fixes:
  - {use: rebuild_with_kernels, with: {issue: extension-without-kernels}}
examples:
  - log: "RuntimeError: Not compiled with GPU support"
    says: FORCE_CUDA=1
  - log: "RuntimeError: Not compiled with CUDA support"
  - log: "RuntimeError: nms_impl: implementation for device cuda:0 not found."
  - log: "NameError: name '_C' is not defined"
  - log: "ms_deform_attn.py:31: UserWarning: Failed to load custom C++ ops. Running on CPU mode Only!"
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.11/site-packages/flash_attn/flash_attn_interface.py", line 10, in <module>
      ModuleNotFoundError: No module named 'flash_attn_2_cuda'
    says: [Rebuild flash-attn, --no-build-isolation]
  - log: "ValueError: This CTranslate2 package was not compiled with CUDA support"
    matches: false
