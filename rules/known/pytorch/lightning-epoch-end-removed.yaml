cause: package-mismatch
title: Lightning 2 has no hook `{{ stage }}_epoch_end`
explanation: The code was written for Lightning 1. The GPU and its driver are not at fault.
references: [https://github.com/Lightning-AI/pytorch-lightning/pull/16520]
grammar: |
  start: "Support for `" stage "_epoch_end` has been removed"
  stage: /training|validation|test/
ignore_if_survived: true
fixes:
  - use: pin_dependency
    with: {issue: lightning-epoch-end-removed, bound: pytorch-lightning<2}
    when: {packages: {lightning: null}}
  - text: >-
      Rename the hook to `on_train_epoch_end`, `on_validation_epoch_end` or `on_test_epoch_end`. These take
      no `outputs`, so append each step's result to a list on `self`, and clear it in the hook.
examples:
  - log: "NotImplementedError: Support for `validation_epoch_end` has been removed in v2.0.0. `Net` implements this method."
    says: pytorch-lightning<2
