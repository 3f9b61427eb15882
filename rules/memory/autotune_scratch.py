from logdoctor.sdk import Case, Verdict, events, remedies, shortage

READS = ("autotune_failed",)


def diagnose(case: Case) -> Verdict | None:
    failures = [e for e in case.all(events.AutotuneFailed) if e.form in ("scratch", "no_algorithm")]
    gave_up = [
        event for event in failures if event.form == "no_algorithm" and not event.is_info_or_warning
    ]
    is_fatal = bool(gave_up) and case.severity_of(gave_up) == "error"
    if not failures or (
        case.stack.runs("tensorflow") and gave_up and not case.all(events.PoolExhausted)
    ):
        return None
    # With no measure of the card, running out inside the autotuner says more than "too large".
    too_large = shortage(case, "workload-too-large")
    is_the_shortage = is_fatal and too_large is not None and too_large.total is None
    ran_out = any(event.form == "scratch" for event in failures) or bool(
        case.all(events.PoolExhausted)
    )
    return Verdict(
        "error" if is_fatal else "info" if case.watch.exit_status == 0 else "warning",
        "likely" if ran_out else "possible",
        [*failures, *case.all(events.PoolExhausted)],
        [
            remedies.reduce_workload(case),
            remedies.add_flag(case, "no_autotuning", "--xla_gpu_autotune_level=0"),
            remedies.add_flag(case, "lenient", "--xla_gpu_strict_conv_algorithm_picker=false"),
        ],
        alternatives=["workload-too-large" if ran_out else "cudnn-mismatch"],
        grade="specific" if is_the_shortage else "vague",
        explains=["workload-too-large"] if is_the_shortage else [],
        wording=None if is_fatal else "skipped",
    )
