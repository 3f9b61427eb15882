cause: library-missing
title: PyTorch 2.4.0 needs a DLL that Windows does not have
explanation: >-
  Its fbgemm.dll loads libomp140.x86_64.dll, which only Visual Studio installs. The Visual C++ Redistributable
  does not include it.
references: [https://github.com/pytorch/pytorch/issues/131662]
grammar: |
  start: "Error loading \"" _GAP* "fbgemm.dll"
when:
  os: windows
  framework: pytorch
  packages: {torch: "==2.4.0"}
  absent: host_allocation_failed  # a full page file also stops a DLL
alternatives: [cpu-unsupported]
check: With another release, install the latest Microsoft Visual C++ Redistributable (x64).
supersedes: [framework-dll-load-failed]
fixes:
  - text: Install PyTorch 2.4.1, which does not need that file. {{ say("plan") }}
    use: install_pytorch
    with: {release: 2.4.1}
examples:
  - log: 'OSError: [WinError 126] The specified module could not be found. Error loading "C:\venv\Lib\site-packages\torch\lib\fbgemm.dll" or one of its dependencies.'
    says: torch==2.4.1
