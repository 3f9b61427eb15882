cause: build-tools-missing
title: "The compiler cannot find {{ header }}"
explanation: The extension includes this header, and it is in none of the folders that the compiler searches.
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/cpp_extension.py
grammar: |
  start: ": fatal error:" header ": No such file or directory"
  // The headers of CUDA, PyTorch and Python need other fixes.
  header: /(?!cu(?!stom|tlass|te\/|rl)|nv|nccl|crt\/|thrust\/|ATen\/|c\d+\/|torch\/|THC?\/|Python\.h)[\w.\/+-]+/
when: {present: [extension-build-failed]}
survivable: true
grade: generic
supersedes: [extension-build-failed]
fixes:
  - text: >-
      If {{ header }} is part of the project, check the `#include` line, fetch any Git submodules, and add the
      header's folder to `extra_include_paths` in `load`, or to `include_dirs` in setup.py.
    action: fix-path
  - text: If it belongs to another library, install that library's development package.
    action: install-library
examples:
  # recorded with torch 2.13.0
  - log: |
      RuntimeError: Error building extension 'myop': [1/2] c++ -MMD -MF op.o.d -c /srv/app/op.cpp -o op.o
      /srv/app/op.cpp:1:10: fatal error: helper.h: No such file or directory
    says: helper.h
  - log: |
      op.cpp:1:10: fatal error: cusparse.h: No such file or directory
      RuntimeError: Error building extension 'myop'
    matches: false
