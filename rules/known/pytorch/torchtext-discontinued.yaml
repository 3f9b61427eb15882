cause: extension-mismatch
title: torchtext was built for another release of PyTorch
explanation: Its last release, 0.18, works only with PyTorch 2.3, but does not say so to the installer.
references:
  - https://github.com/pytorch/text/issues/2272
grammar: |
  start: "libtorchtext.so: undefined symbol"
when: {packages: {torch: ">=2.4"}}
alternatives: [library-mismatch]
check: With an older PyTorch, install the torchtext that was released with it, such as 0.17 for 2.2.
supersedes: [extension-mismatch]
fixes:
  - text: Install torchtext 0.18. This changes PyTorch to 2.3, and torchvision with it.
    use: install_together
    with: {requirements: torch==2.3.1 torchtext==0.18.0 torchvision}
    when: {python: "<3.13"}
  - text: Or remove torchtext from the program. It is no longer developed.
examples:
  - log: "OSError: /srv/venv/lib/python3.11/site-packages/torchtext/lib/libtorchtext.so: undefined symbol: _ZN5torch3jit17parseSchemaOrNameERKSs"
