cause: cuda-error
title: A GPU kernel ran for too long, and was stopped
explanation: A GPU that also drives a display has a watchdog, which stops any kernel after a few seconds.
events: [{cuda_error: {status: [LAUNCH_TIMEOUT]}}]
grade: vague
confidence: possible
alternatives: [hardware-fault]
check: See whether `nvidia-smi` shows a display on this GPU, in its `Disp.A` column.
fixes:
  - use: reduce_workload
  - text: Or run on a GPU that has no display attached.
    action: investigate
examples:
  - log: "RuntimeError: CUDA error: the launch timed out and was terminated"
