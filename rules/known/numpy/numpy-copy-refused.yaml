cause: package-mismatch
title: "`copy=False` now forbids a copy, and NumPy has to make one"
explanation: In NumPy 1 it meant "copy only if needed". The GPU and its driver are not at fault.
references: [https://github.com/numpy/numpy/blob/main/doc/source/numpy_2_0_migration_guide.rst]
grammar: |
  start: "Unable to avoid copy while creating an array as requested"
ignore_if_survived: true
fixes:
  - text: "`copy=None` has the old meaning."
    edit: {old: copy=False, new: copy=None}
    when: {failed_in: program}
  - {use: change_caller, with: {issue: numpy-copy-refused, bound: numpy<2}}
  - {use: pin_dependency, with: {issue: numpy-copy-refused, bound: numpy<2}}
examples:
  # recorded with numpy 2.5.5
  - log: |
      Traceback (most recent call last):
        File "train.py", line 9, in <module>
          x = np.array(rows, copy=False)
      ValueError: Unable to avoid copy while creating an array as requested.
    says: Replace `copy=False` with `copy=None` at train.py:9
