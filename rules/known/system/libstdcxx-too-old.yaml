cause: extension-mismatch
title: "{{ package or 'A compiled package' }} needs a newer libstdc++ than the one that was loaded"
explanation: >-
  It was built with a newer C++ compiler than that library supports. If there are several copies, the order
  of imports can decide which is loaded.
grammar: |
  start: ("GLIBCXX_" | "CXXABI_") _VERSION ["'"] "not found" ["(required by" _GAP* "-packages/" package]
  package: /\w+/
supersedes: [extension-mismatch, package-mismatch, cpu-fallback]
fixes:
  - {use: build_from_source, with: {issue: libstdcxx-too-old}}
  - use: preload_conda_libstdcxx
  - text: Use a newer Linux or container image, or an older wheel of the package, or build it from source.
    action: align-versions
examples:
  - log: "ImportError: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by /opt/conda/lib/python3.10/site-packages/jaxlib/xla_extension.so)"
    says: [jaxlib needs a newer libstdc++, libstdcxx-ng, LD_PRELOAD]
  - log: "ImportError: /usr/lib64/libstdc++.so.6: version `CXXABI_1.3.9' not found"
