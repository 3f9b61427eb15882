cause: package-mismatch
title: A sparse matrix of this SciPy has no attribute `A`
explanation: SciPy 1.14 removed it. The GPU and its driver are not at fault.
references: [https://github.com/scipy/scipy/blob/main/doc/source/release/1.14.0-notes.rst]
grammar: |
  start: ("_matrix' object" | "_array' object") "has no attribute 'A'"
ignore_if_survived: true
fixes:
  - text: "`toarray()` gives the same array."
    edit: {old: .A, new: .toarray()}
    when: {failed_in: program}
  - {use: change_caller, with: {issue: sparse-dense-attribute-removed, bound: scipy<1.14}}
  - {use: pin_dependency, with: {issue: sparse-dense-attribute-removed, bound: scipy<1.14}}
examples:
  # recorded with scipy 1.18.1
  - log: |
      Traceback (most recent call last):
        File "train.py", line 9, in <module>
          dense = counts.A
      AttributeError: 'csr_matrix' object has no attribute 'A'
    says: Replace `.A` with `.toarray()` at train.py:9
