cause: package-mismatch
title: The code uses a name that NumPy 2 removed
explanation: It was written for NumPy 1. The GPU and its driver are not at fault.
references: [https://github.com/numpy/numpy/blob/main/doc/source/numpy_2_0_migration_guide.rst]
grammar: |
  start: "was removed in the NumPy 2.0 release"
ignore_if_survived: true
fixes:
  - {use: change_caller, with: {issue: numpy-2-removed-name, bound: numpy<2}}
  - {use: pin_dependency, with: {issue: numpy-2-removed-name, bound: numpy<2}}
  - text: If the failing line is in your own code, use the replacement that the message names.
examples:
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.11/site-packages/tracking/loss.py", line 9, in best
      AttributeError: `np.Inf` was removed in the NumPy 2.0 release. Use `np.inf` instead.
    says: pip install "numpy<2"
