cause: extension-mismatch
title: PyTorch was built for an older MKL than the installed one
explanation: MKL 2024.1 dropped a function that conda's builds of PyTorch use.
references: [https://github.com/pytorch/pytorch/issues/123097]
grammar: |
  start: "undefined" _NL? "symbol: iJIT_"
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - text: Go back to MKL 2024.0.
    action: align-versions
    use: install_from_conda
    with: {requirement: mkl<2024.1}
examples:
  - log: "ImportError: /opt/conda/lib/python3.10/site-packages/torch/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent"
    says: '"mkl<2024.1"'
