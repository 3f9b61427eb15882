cause: source-error
title: "The C++ compiler found an error in {{ source }}"
explanation: "Its first error, on line {{ source_line }}, is: {{ problem }}"
references:
  - https://github.com/pytorch/pytorch/blob/v2.13.0/torch/utils/cpp_extension.py
grammar: |
  // Ninja prints the host compiler's command, and then its output.
  start: "-MMD -MF" _UP_TO_FIRST_ERROR _NL source ":" source_line ":" _INT ": error:" problem
  _UP_TO_FIRST_ERROR: /[^\n]+(?:\n(?![^\s:]+:\d+:\d+: error:)[^\n]*){0,12}(?=\n)/
  // An error in an installed header, or about a name from CUDA, may be the toolchain's fault.
  source: /(?!\S*\/(?:usr|site-packages\/\w+|cuda[^\/]*)\/include\/)[^\s:]+/
  source_line: _INT
  problem: /(?![^\n]*(?:#error|(?i:cuda|cublas|cudnn|cusparse|nccl|nv_)|\b(?:cu[A-Z]|CU)))\S[^\n]*/
survivable: true
grade: generic
supersedes: [extension-build-failed]
fixes:
  - text: Correct line {{ source_line }} of {{ source }}, and build again.
    action: fix-code
  - text: >-
      If the code is not yours, or it built before, use a release of the extension that supports this PyTorch and
      this compiler.
    action: align-versions
examples:
  # recorded with torch 2.13.0
  - log: |
      FAILED: op.o
      c++ -MMD -MF op.o.d -DTORCH_EXTENSION_NAME=myop -fPIC -std=c++20 -c /srv/app/op.cpp -o op.o
      /srv/app/op.cpp: In function ‘int f(int)’:
      /srv/app/op.cpp:1:27: error: ‘y’ was not declared in this scope
    says: Correct line 1 of /srv/app/op.cpp
  - log: |
      c++ -MMD -MF op.o.d -c /srv/app/op.cpp -o op.o
      /srv/app/op.cpp:9:3: error: ‘CUDA_R_8F_E4M3’ was not declared in this scope
    matches: false
  - log: |
      c++ -MMD -MF op.o.d -c /srv/app/op.cpp -o op.o
      /usr/include/c++/11/bits/stl_tree.h:9:3: error: expected ‘;’ before ‘}’ token
    matches: false
