cause: package-mismatch
title: The code imports `pkg_resources`, which is not installed
explanation: >-
  It was part of setuptools until release 82. Environments that uv or Python 3.12 and later create have
  no setuptools at all.
references: [https://github.com/pypa/setuptools/blob/main/NEWS.rst]
grammar: |
  start: "No module named 'pkg_resources'"
ignore_if_survived: true
fixes:
  - text: Install a setuptools that still has it.
    use: install_package
    with: {requirement: setuptools<82}
examples:
  - log: "ModuleNotFoundError: No module named 'pkg_resources'"
    says: pip install "setuptools<82"
