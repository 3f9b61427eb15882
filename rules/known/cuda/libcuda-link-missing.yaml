cause: build-tools-missing
title: The job compiles code as it runs, and the linker cannot find libcuda.so
explanation: >-
  Triton links against the driver's library by the name libcuda.so. Containers and some driver packages
  provide only libcuda.so.1.
references: [https://github.com/state-spaces/mamba/issues/123]
grammar: |
  start: "cannot find -lcuda"
      | "libcuda.so cannot found"
      | "Please create a symlink of libcuda.so"
supersedes: [extension-build-failed, triton-helper-build-failed]
fixes:
  - text: >-
      Link libcuda.so to the driver's libcuda.so.1. If `ldconfig -p` does not list that file, first run
      `sudo ldconfig` on its folder.
    action: install-library
    commands:
      - mkdir -p ~/.local/lib
      - ln -sf "$(ldconfig -p | awk '/libcuda.so.1/ {print $NF; exit}')" ~/.local/lib/libcuda.so
      - export LIBRARY_PATH="$HOME/.local/lib:$LIBRARY_PATH" TRITON_LIBCUDA_PATH="$HOME/.local/lib"
  - text: If it is `torch.compile` that compiles, you can turn that off. The job then runs more slowly.
    env: {TORCHDYNAMO_DISABLE: "1"}
    when: {framework: pytorch}
examples:
  - log: "/usr/bin/ld: cannot find -lcuda: No such file or directory"
    says: TRITON_LIBCUDA_PATH
  - log: "AssertionError: libcuda.so cannot found!"
  - log: "Possible files are located at ['/usr/lib64/libcuda.so.1'].Please create a symlink of libcuda.so to any of the files."
  - log: "/usr/bin/ld: cannot find -lcudart: No such file or directory"
    matches: false
