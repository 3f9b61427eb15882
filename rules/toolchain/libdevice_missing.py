"""XLA cannot find libdevice. TensorFlow logs even the fatal message as a warning."""

from logdoctor.sdk import Case, Verdict, events, remedies

READS = ("libdevice_missing",)
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    missing = case.all(events.LibdeviceMissing)
    forms = {event.form for event in missing}
    if forms <= {"aftermath"}:
        return None  # that message alone is the known issue jit-compilation-failed
    return Verdict(
        case.severity_of(missing) if forms == {"warning"} else "error",
        "certain",
        missing,
        [
            remedies.point_to_toolkit(case),
            remedies.install_nvcc(case, "install-library"),
            remedies.point_to_usual_toolkit(case),
            remedies.turn_off_keras_jit(),
        ],
        explains=["ptxas-missing"],
    )
