"""Report that CUDA sees no GPU: there is no driver, no device, or the job's variables hide it."""

from logdoctor.data.variables import VISIBLE_DEVICES
from logdoctor.report import Severity
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "cudnn_reason__no_device", "machine.gpus", "no_gpu")
APPLIES_TO = ("cuda",)

NO_DRIVER = ("SHARED_OBJECT_INIT_FAILED", "STUB_LIBRARY")
NOT_VISIBLE = ("NO_DEVICE", "DEVICE_NOT_LICENSED")


def diagnose(case: Case) -> Verdict | None:
    notices = [event for event in case.all(events.NoGpu) if event.form != "usable"]
    errors = _cuda_errors(case)
    cudnn_records = case.messages("cudnn_reason__no_device")
    evidence: list[events.Event] = [*errors, *notices, *cudnn_records]
    selects_no_gpu = (
        VISIBLE_DEVICES in case.env and case.machine.origin != "pasted" and case.visible_gpus == []
    )
    hides_gpus = selects_no_gpu and case.machine.gpus and (case.is_preflight or case.lost_gpu)
    if not (evidence or hides_gpus):
        return None
    is_fatal = _is_fatal(case, notices, errors)
    if case.hid_gpu_on_purpose and not is_fatal and not case.is_preflight:
        return None
    ran_out_of_time = bool(case.messages("job_stopped__time_limit"))
    expected_gpu = case.has_gpu or (ran_out_of_time and bool(notices))
    severity: Severity = (
        "error" if is_fatal or (expected_gpu and not case.hid_gpu_on_purpose) else "warning"
    )
    lacks_driver = bool(case.cuda(*NO_DRIVER) or case.messages("no_gpu__driver"))
    lost_devices = bool(case.messages("no_gpu__container"))
    # Every failed start-up ends with "No visible GPU devices", so that line gives no cause.
    is_specific = errors or cudnn_records or lost_devices or lacks_driver or selects_no_gpu
    alternatives = ["driver-mismatch"]
    if case.stack.runs("pytorch"):
        alternatives.append("cpu-only-build")
    wording = "driver" if lacks_driver else None
    return Verdict(
        severity,
        "likely",
        evidence,
        _fixes(case, lacks_driver=lacks_driver, lost_devices=lost_devices),
        alternatives=alternatives,
        grade="specific" if is_specific else "generic",
        explains=["library-missing"] if lacks_driver or not case.has_gpu else [],
        facts={
            "visible": case.env.get(VISIBLE_DEVICES),
            "indices": [gpu.index for gpu in case.machine.gpus],
            "effect": "lost" if lost_devices else severity,
        },
        wording="lost" if lost_devices else wording,
    )


def _cuda_errors(case: Case) -> list[events.CudaError]:
    """Return the errors that mean no GPU. Some statuses mean that only while CUDA initialises."""
    at_init = case.cuda("OPERATING_SYSTEM", "INVALID_DEVICE")
    if case.messages("no_gpu__driver"):
        at_init += case.cuda("UNKNOWN")
    return [*case.cuda(*NO_DRIVER, *NOT_VISIBLE), *(e for e in at_init if e.form == "init")]


def _is_fatal(case: Case, notices: list[events.NoGpu], errors: list[events.CudaError]) -> bool:
    """Return True if the error was raised, and not only quoted in JAX's fallback warning."""
    warning_lines = {
        (event.source, event.last_line)
        for event in case.all(events.BackendFailed)
        if event.backend is None
    }
    raised = [event for event in notices if (event.source, event.last_line) not in warning_lines]
    if any(event.form != "driver" or event.level is None for event in raised):
        return True
    if all(error.level is not None for error in errors):
        return False  # a line with a log level was logged, not raised
    if case.stack.runs("pytorch"):  # PyTorch raises, and never falls back to the CPU
        return not all(map(case.story.outlived, errors))
    return case.story.has_failed and not case.has(events.BackendFailed)


def _fixes(case: Case, *, lacks_driver: bool, lost_devices: bool) -> list[Advice | None]:
    expose = Advice(
        "expose",
        "expose-gpu",
        commands=["nvidia-smi"],
        wording=_place(case),
    )
    reboot = Advice("reboot", "reload-driver")
    first_gpu = Advice("first_gpu", "expose-gpu", env={VISIBLE_DEVICES: "0"}, keeps_results=False)
    if lost_devices:
        return [Advice("restart", "restart-container"), expose]
    if lacks_driver:
        return [expose, Advice("install_driver", "upgrade-driver"), reboot]
    if case.stack.scheduler:
        return [expose]
    if VISIBLE_DEVICES in case.env:
        return [first_gpu, expose]
    if case.knows(VISIBLE_DEVICES):
        return [expose, reboot]
    # PyTorch has another message for a missing driver, so here the driver works.
    is_hidden = case.stack.runs("pytorch") and _place(case) is None
    return [first_gpu, expose, reboot] if is_hidden else [expose, first_gpu, reboot]


def _place(case: Case) -> str | None:
    """Return the wording for the place where the job runs, if the log shows it."""
    if case.stack.scheduler:
        return "scheduled"
    return "hosted" if case.stack.notebook in ("colab", "kaggle") else None
