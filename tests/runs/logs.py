"""Pieces of written logs."""

OOM = "jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 90000000000 bytes.\n"
TORCH_OOM = "CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of 15.77 GiB of which 1.10 GiB is free. Including non-PyTorch memory, this process has 14.66 GiB memory in use. Of the allocated memory 14.10 GiB is allocated by PyTorch, and 120.00 MiB is reserved by PyTorch but unallocated."
TIME_LIMIT = (
    "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-03-01T10:00:00 DUE TO TIME LIMIT ***\n"
)
SCANCEL = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-03-01T10:00:00 ***\n"
START_UP = "2025-03-01 10:00:00.000001: I tensorflow/core/platform/cpu_feature_guard.cc:210] This TensorFlow binary is optimized to use available CPU instructions in performance-critical operations.\n"
NO_LIBRARIES = "2025-03-01 10:00:00.000001: W tensorflow/core/common_runtime/gpu/gpu_device.cc:2251] Cannot dlopen some GPU libraries. Please make sure the missing libraries mentioned above are installed properly if you would like to use GPU.\n"


def steps(count=5):
    return "".join(f"step {number}: loss=0.5\n" for number in range(count))


def traceback(exception, package="numpy", prefix=""):
    """Return a top-level traceback whose exception is on line 6."""
    lines = [
        "Traceback (most recent call last):",
        '  File "/home/user/train.py", line 12, in <module>',
        "    loss = step(batch)",
        f'  File "/home/user/venv/lib/python3.12/site-packages/{package}/core.py", line 9, in run',
        "    return call()",
        *exception.splitlines(),
    ]
    return "".join(f"{prefix}{line}\n" for line in lines)


def lsf_summary(reason):
    return (
        f"\n{'-' * 60}\nSender: LSF System <lsfadmin@n1>\n"
        "Subject: Job 7: <train> in cluster <c> Exited\n\n"
        f"{reason}\n\nResource usage summary:\n\n    CPU time :  12.00 sec.\n\n"
        "The output (if any) is above this job summary.\n"
    )


def causes(report):
    """Return the cause and severity of each error and warning."""
    return [
        (finding.cause, finding.severity)
        for finding in report.findings
        if finding.severity != "info"
    ]
