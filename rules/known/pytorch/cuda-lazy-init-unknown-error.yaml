cause: driver-mismatch
title: The NVIDIA driver is installed, but PyTorch could not start CUDA on it
explanation: This usually follows a suspend or a driver update, which leaves the loaded modules stale.
references:
  - https://github.com/pytorch/pytorch/issues/43281
# Old releases give only the status. The traceback shows that CUDA was starting.
events: [{cuda_error: {status: [UNKNOWN]}}]
when: {platform: cuda, present: opening_sign, absent: no_gpu__driver}
confidence: possible
alternatives: [no-device]
check: Run `nvidia-smi` on the host, and again where the job runs.
supersedes: [no-device, cpu-fallback, cpu-only-build]
fixes:
  - text: Stop all CUDA programs and reload the module, or reboot.
    action: reload-driver
    commands: [sudo rmmod nvidia_uvm, sudo modprobe nvidia_uvm]
  - text: In a container, restart it after that.
    action: restart-container
examples:
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.7/site-packages/torch/cuda/__init__.py", line 162, in _lazy_init
      RuntimeError: cuda runtime error (30) : unknown error at /pytorch/aten/src/THC/THCGeneral.cpp:51
  - log: "RuntimeError: CUDA error: unknown error"
    matches: false
