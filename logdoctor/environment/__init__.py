"""GPUs, variables and packages: from NVML, a snapshot, or text pasted with the log."""
