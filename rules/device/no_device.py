from logdoctor.data import variables
from logdoctor.report import Severity
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "cudnn_reason__no_device", "device_absent", "machine.gpus", "no_gpu")
APPLIES_TO = ("cuda", "rocm", "tpu")

NO_DRIVER = ("SHARED_OBJECT_INIT_FAILED", "STUB_LIBRARY")
NOT_VISIBLE = ("NO_DEVICE", "DEVICE_NOT_LICENSED")
VISIBLE = variables.VISIBLE_DEVICES


def diagnose(case: Case) -> Verdict | None:
    if not case.stack.allows(["cuda"]):
        return _on_another_platform(case)
    notices = [each for each in case.all(events.NoGpu) if each.form != "usable"]
    at_start = [e for e in case.cuda("OPERATING_SYSTEM", "INVALID_DEVICE") if e.form == "init"]
    if any(each.form == "driver" for each in notices):
        at_start += [each for each in case.cuda("UNKNOWN") if each.form == "init"]
    errors = [*case.cuda(*NO_DRIVER, *NOT_VISIBLE), *at_start]
    records = [each for each in case.all(events.CudnnReason) if each.form == "no_device"]
    evidence: list[events.Event] = [*errors, *notices, *records]
    names_none = VISIBLE in case.env and case.machine.origin != "pasted" and case.visible_gpus == []
    if not evidence and not (
        names_none and case.machine.gpus and (case.is_preflight or case.lost_gpu)
    ):
        return None
    is_fatal = _is_fatal(case, notices, errors)
    if case.hid_gpu_on_purpose and not is_fatal and not case.is_preflight:
        return None
    ran_out_of_time = bool(case.messages("job_stopped__time_limit"))
    expected_gpu = case.has_gpu or (ran_out_of_time and bool(notices))
    severity: Severity = (
        "error" if is_fatal or (expected_gpu and not case.hid_gpu_on_purpose) else "warning"
    )
    lacks_driver = any(e.status in NO_DRIVER for e in errors) or any(
        e.form == "driver" for e in notices
    )
    lost_devices = any(each.form == "container" for each in notices)
    return Verdict(
        severity,
        "likely",
        evidence,
        _fixes(case, lacks_driver=lacks_driver, lost_devices=lost_devices),
        alternatives=[
            "driver-mismatch",
            *(["cpu-only-build"] if case.stack.runs("pytorch") else []),
        ],
        # "No visible GPU devices" ends every failed start, whatever its cause.
        grade="specific"
        if errors or records or lost_devices or lacks_driver or names_none
        else "generic",
        explains=["library-missing"] if lacks_driver or not case.has_gpu else [],
        facts={
            "visible": case.env.get(VISIBLE),
            "indices": [gpu.index for gpu in case.machine.gpus],
            "effect": "lost" if lost_devices else severity,
        },
        wording="lost" if lost_devices else "driver" if lacks_driver else None,
    )


def _on_another_platform(case: Case) -> Verdict | None:
    absent = case.messages("device_absent")
    if not absent:
        return None
    form = absent[0].form
    commands = ['sudo usermod -aG render,video "$USER"', "rocminfo"] if form == "amd" else []
    return Verdict(
        case.severity_of(absent) if absent[0].is_info_or_warning else "error",
        "likely",
        absent,
        [Advice("reach", "expose-gpu", commands=commands, wording=form)],
        alternatives=["cpu-only-build"],
        wording="elsewhere",
    )


def _is_fatal(case: Case, notices: list[events.NoGpu], errors: list[events.CudaError]) -> bool:
    """JAX quotes the same words in the warning with which it falls back to the CPU."""
    warnings = {
        (e.source, e.last_line) for e in case.all(events.BackendFailed) if e.backend is None
    }
    raised = [each for each in notices if (each.source, each.last_line) not in warnings]
    if any(each.form != "driver" or each.level is None for each in raised):
        return True
    if case.stack.runs("pytorch") and any(each.level is None for each in errors):
        return not all(map(case.story.outlived, errors))  # it raises, and never falls back
    is_plain = not case.has(events.BackendFailed) and case.story.has_failed
    return is_plain and any(each.level is None for each in errors)


def _fixes(case: Case, *, lacks_driver: bool, lost_devices: bool) -> list[Advice | None]:
    expose = Advice(
        "expose",
        "expose-gpu",
        commands=["nvidia-smi"],
        wording="scheduled" if case.stack.scheduler else None,
    )
    if lost_devices:
        return [Advice("restart", "restart-container"), expose]
    driver = Advice("install_driver", "upgrade-driver")
    if lacks_driver:
        return [expose, driver, Advice("reboot", "reload-driver")]
    first_gpu = Advice("first_gpu", "expose-gpu", env={VISIBLE: "0"}, keeps_results=False)
    if case.stack.scheduler:
        return [expose]
    if VISIBLE in case.env:
        return [first_gpu, expose]
    return [expose, None if case.knows(VISIBLE) else first_gpu, Advice("reboot", "reload-driver")]
