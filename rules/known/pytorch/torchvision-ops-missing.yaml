cause: extension-mismatch
title: torchvision was built for another release of PyTorch
explanation: >-
  torchvision's compiled operators load only with the PyTorch release and CUDA version that they were built
  for. The GPU and its driver are not at fault.
references: [https://github.com/pytorch/pytorch/issues/122494, https://github.com/pytorch/vision/issues/1405]
grammar: |
  start: "operator torchvision::" _WORD "does not exist"
      | "No such operator torchvision::"
      | "Couldn't load custom C++ ops"
      | "Could not find the operator torchvision::"
      | "Could not run 'torchvision::" _WORD "' with arguments from the 'CUDA' backend"
      | "partially initialized module 'torchvision' has no attribute 'extension'"
confidence: likely
alternatives: [library-mismatch]
check: Run `pip check`, and see which package was installed or upgraded last.
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - {use: reinstall_extension, with: {package: torchvision}}
  - text: Or go back to the PyTorch release that it was built for. If the job does not use it, uninstall it.
    action: align-versions
examples:
  - log: "RuntimeError: operator torchvision::nms does not exist"
    machine: {packages: {torch: 2.6.0}}
    says: torchvision torch==2.6.0
  - log: "RuntimeError: No such operator torchvision::nms"
  - log: "RuntimeError: Couldn't load custom C++ ops. This can happen if your PyTorch and torchvision versions are incompatible, or if you had errors while compiling torchvision from source."
  - log: "ValueError: Could not find the operator torchvision::nms. Please make sure you have already registered the operator and (if registered from C++) loaded it via torch.ops.load_library."
  - log: "NotImplementedError: Could not run 'torchvision::nms' with arguments from the 'CUDA' backend. This could be because the operator doesn't exist for this backend"
  - log: "AttributeError: partially initialized module 'torchvision' has no attribute 'extension' (most likely due to a circular import)"
