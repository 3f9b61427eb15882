cause: build-tools-missing
title: Code has to be compiled, and no C or C++ compiler was found
explanation: >-
  Triton, `torch.compile` and extensions build code on the machine that runs the job. The framework's wheels
  do not include a compiler, and neither do slim containers.
references: [https://github.com/apple/ml-cross-entropy/issues/5]
grammar: |
  start: "Failed to find C compiler"
      | "No working C++ compiler found"
      | "Compiler: " _compiler "is not found"
      | "No such file or directory: '" _compiler "'"
      | "No such file or directory: '/" _GAP* ("/gcc'" | "/g++'" | "/clang'")
      | "cannot execute 'cc1plus'"
      | "error trying to exec 'cc1plus'"
      | "Command '['which', 'c++']' returned non-zero"
  _compiler: "gcc" | "g++" | "c++" | "cc"
supersedes: [extension-build-failed, triton-helper-build-failed]
fixes:
  - {use: unset_missing_compiler, with: {issue: c-compiler-missing}}
  - use: install_compiler
  - text: If it is `torch.compile` that compiles, you can turn that off. The job then runs more slowly.
    env: {TORCHDYNAMO_DISABLE: "1"}
    when: {framework: pytorch}
examples:
  - log: "RuntimeError: Failed to find C compiler. Please specify via CC environment variable."
    says: apt-get install build-essential
  - log: "RuntimeError: Failed to find C compiler. Please specify via CC environment variable."
    machine: {system: windows}
    says: Visual Studio Build Tools
  # recorded with torch 2.13.0
  - log: "torch._inductor.exc.InductorError: InvalidCxxCompiler: No working C++ compiler found in torch._inductor.config.cpp.cxx: (None, 'g++')"
  - log: "torch._inductor.exc.InvalidCxxCompiler: No working C++ compiler found in torch._inductor.config.cpp.cxx: (None, 'g++')"
  - log: "RuntimeError: Compiler: g++ is not found."
  - log: "FileNotFoundError: [Errno 2] No such file or directory: 'gcc'"
  - log: "FileNotFoundError: [Errno 2] No such file or directory: '/opt/gcc-12/bin/g++'"
    machine: {env: {CC: /usr/bin/gcc, CXX: /opt/gcc-12/bin/g++}}
    says: unset CXX
  - log: "gcc: fatal error: cannot execute 'cc1plus': execvp: No such file or directory"
  - log: "gcc: error trying to exec 'cc1plus': execvp: No such file or directory"
  - log: "subprocess.CalledProcessError: Command '['which', 'c++']' returned non-zero exit status 1."
  - log: "FileNotFoundError: [Errno 2] No such file or directory: 'ccnet/train.jsonl'"
    matches: false
