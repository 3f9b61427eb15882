cause: package-mismatch
title: The code passes `copy=` to `numpy.asarray`, which needs NumPy 2
explanation: NumPy 1 is installed, and the caller is newer. The GPU and its driver are not at fault.
references: [https://github.com/numpy/numpy/blob/main/doc/source/numpy_2_0_migration_guide.rst]
grammar: |
  start: "asarray() got an unexpected keyword argument 'copy'"
ignore_if_survived: true
confidence: likely
alternatives: [extension-mismatch]
check: Run `pip check`, and see whether a package requires NumPy 2.
fixes:
  - {use: change_caller, with: {issue: numpy-asarray-copy, bound: numpy>=2}}
  - {use: pin_dependency, with: {issue: numpy-asarray-copy, bound: numpy>=2}}
examples:
  - log: "TypeError: asarray() got an unexpected keyword argument 'copy'"
    says: pip install "numpy>=2"
  - log: "TypeError: asarray() got an unexpected keyword argument 'copy'"
    machine: {packages: {tensorflow: 2.15.1}}
    says: [Install an older release, would break TensorFlow 2.15.1]
