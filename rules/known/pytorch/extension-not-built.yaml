cause: extension-mismatch
title: The compiled part of {{ package }} was not found
explanation: >-
  `_C` is built when the package is installed. Usually that step was skipped or failed, or Python imports the
  source folder in place of the installed package.
references: [https://github.com/facebookresearch/detectron2/blob/v0.6/INSTALL.md]
grammar: |
  start: "cannot import name '_C' from '" package "'"
  package: /(?!torch')\w+/
ignore_if_survived: true
confidence: likely
alternatives: [build-tools-missing]
check: Look for a file `_C*.so`, or `_C*.pyd` on Windows, in the folder that the message names.
supersedes: [package-mismatch]
fixes:
  - text: In the folder that has {{ package }}'s setup.py, build it in place with the job's Python. That needs the CUDA toolkit.
    action: align-versions
    commands: python setup.py build_ext --inplace
  - text: If {{ package }} is already installed, run the job from outside its source folder.
examples:
  - log: "ImportError: cannot import name '_C' from 'detectron2' (/src/detectron2/detectron2/__init__.py)"
  - log: "ImportError: cannot import name '_C' from 'torch' (unknown location)"
    matches: false
