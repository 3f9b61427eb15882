cause: extension-mismatch
title: mmcv is installed without its compiled operators
explanation: Before 2.0, only the package mmcv-full has them.
references:
  - https://github.com/open-mmlab/mmcv/blob/main/docs/en/faq.md
grammar: |
  start: "No module named 'mmcv._ext"
supersedes: [extension-without-kernels, package-mismatch]
fixes:
  - text: Install the full mmcv, built for the installed PyTorch. For mmdet 3 or mmengine, write `"mmcv>=2,<2.2"` in the last command.
    use: install_mmcv
    with: {issue: mmcv-without-kernels}
examples:
  - log: "ModuleNotFoundError: No module named 'mmcv._ext'"
    machine: {packages: {mmcv: 1.7.0}}
    says: mmcv-full==1.7.0
