from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("ptxas_missing",)
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    missing = case.all(events.PtxasMissing)
    if not missing:
        return None
    is_fatal = any(event.form == "fatal" and not event.is_info_or_warning for event in missing)
    if not is_fatal and case.messages("ptxas_unfit__gpu"):
        return None  # it was found, and XLA fell back to the driver because it is too old
    return Verdict(
        "error" if is_fatal else "warning",
        "certain",
        missing,
        [
            remedies.point_to_toolkit(case),
            remedies.install_nvcc(case, "install-library"),
            None if case.machine.cuda_root else Advice("add_to_path", "fix-path"),
        ],
        accounts_for=case.all(events.PtxasFailed),
        facts={"is_fatal": is_fatal},
    )
