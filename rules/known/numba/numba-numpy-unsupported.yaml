cause: package-mismatch
title: This Numba does not support the installed NumPy
explanation: Each Numba release works with a fixed range of NumPy releases, and checks that at import.
references: [https://github.com/numba/numba/blob/main/numba/__init__.py]
grammar: |
  start: "Numba needs NumPy"
ignore_if_survived: true
fixes:
  - {use: match_by_date, with: {issue: numba-numpy-unsupported, dependency: numpy}}
  - text: Upgrade Numba. The installer also changes NumPy if the new release requires that.
    upgrade: numba
  - text: Or keep Numba, and install a NumPy release in the range that the message gives.
    action: align-versions
examples:
  - log: "ImportError: Numba needs NumPy 2.0 or less. Got NumPy 2.2."
    machine: {packages: {torch: 2.6.0}}
    says: --upgrade numba torch==2.6.0
