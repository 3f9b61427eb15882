cause: library-mismatch
title: Two packages each loaded their own OpenMP runtime
explanation: This usually happens when conda's NumPy, which uses MKL, is installed beside a framework from pip.
references:
  - https://github.com/dmlc/xgboost/issues/1715
grammar: |
  start: "OMP: Error #15: Initializing"
supersedes: [native-crash]
fixes:
  - text: In a conda environment, switch NumPy from MKL to OpenBLAS, so that only the framework's runtime is loaded.
    use: install_from_conda
    with: {requirement: nomkl}
  - text: Or allow both runtimes. Intel warns that this can crash or give wrong results.
    commands: export KMP_DUPLICATE_LIB_OK=TRUE
    action: set-env
examples:
  - log: "OMP: Error #15: Initializing libiomp5md.dll, but found libiomp5md.dll already initialized."
