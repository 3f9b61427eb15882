cause: package-mismatch
title: An OpenMMLab package does not support the installed mmcv
explanation: Packages such as mmdet accept only a narrow range of mmcv releases, and check that at import.
grammar: |
  start: "is used but incompatible. Please install mmcv" [bounds]
  bounds: />=\d[\d.]*(?:rc\d)?, ?<=?\d+(?:\.\d+)*/
ignore_if_survived: true
fixes:
  - text: Install an mmcv in the range that the message gives, built for the installed PyTorch.
    use: install_mmcv
    with: {issue: mmcv-version-rejected}
  - text: Or change the package that fails to a release that supports this mmcv.
    action: align-versions
examples:
  - log: "AssertionError: MMCV==2.2.0 is used but incompatible. Please install mmcv>=2.0.0rc4, <2.2.0."
