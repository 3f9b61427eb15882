cause: extension-mismatch
title: Horovod was not built for the installed framework
explanation: >-
  Horovod compiles an extension for each framework that is present when it is installed, and that
  extension works only with the same release.
references: [https://github.com/horovod/horovod/blob/master/horovod/common/exceptions.py]
grammar: |
  start: "HorovodVersionMismatchError"
      | "Extension horovod." _WORD "has not been built"
confidence: likely
alternatives: [library-mismatch]
check: Run `horovodrun --check-build`, which lists the frameworks that it was built for.
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - {use: reinstall_extension, with: {package: horovod}}
  - text: Or go back to the framework release that it was built for. If the job does not use it, uninstall it.
    action: align-versions
examples:
  - log: "horovod.common.exceptions.HorovodVersionMismatchError: Framework pytorch installed with version 1.13.1 but found version 2.0.1."
    says: --no-cache-dir horovod
  - log: "ImportError: Extension horovod.torch has not been built: /srv/venv/lib/python3.10/site-packages/horovod/torch/mpi_lib_v2.cpython-310-x86_64-linux-gnu.so not found"
