cause: package-mismatch
title: An array of this NumPy has no `tostring`
explanation: NumPy 2.3 removed it. The GPU and its driver are not at fault.
references: [https://github.com/numpy/numpy/blob/main/doc/source/release/2.3.0-notes.rst]
grammar: |
  start: "'numpy.ndarray' object has no attribute 'tostring'"
ignore_if_survived: true
fixes:
  - text: "`tobytes` does the same."
    edit: {old: .tostring, new: .tobytes}
    when: {failed_in: program}
  - {use: change_caller, with: {issue: array-tostring-removed, bound: numpy<2.3}}
  - {use: pin_dependency, with: {issue: array-tostring-removed, bound: numpy<2.3}}
examples:
  # recorded with numpy 2.5.5
  - log: |
      Traceback (most recent call last):
        File "train.py", line 9, in <module>
          data = image.tostring()
      AttributeError: 'numpy.ndarray' object has no attribute 'tostring'
    says: Replace `.tostring` with `.tobytes` at train.py:9
