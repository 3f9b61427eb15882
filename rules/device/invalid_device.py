from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("cuda_error", "invalid_device", "mesh_unfit", "no_gpu__usable")


def diagnose(case: Case) -> Verdict | None:
    named: list[events.Event] = [
        *(each for each in case.cuda("INVALID_DEVICE") if each.form != "init"),
        *case.all(events.InvalidDevice),
    ]
    unusable = [each for each in case.all(events.NoGpu) if each.form == "usable"]
    if not named and not unusable:
        return _mesh(case)
    return Verdict(
        "error",
        "certain" if named else "possible",
        named or unusable,
        [
            Advice("one_gpu_per_rank", "one-gpu-per-rank"),
            Advice("count_from_zero", "fix-code"),
            Advice("expose", "expose-gpu", applies_to=["slurm"]),
        ],
        alternatives=["gpu-busy"],
        grade="specific" if named else "generic",
        facts={"is_named": bool(named), "visible": len(case.cards())},
        wording=None if named else "unusable",
    )


def _mesh(case: Case) -> Verdict | None:
    unfit = case.messages("mesh_unfit")
    if not unfit:
        return None
    return Verdict(
        case.severity_of(unfit),
        "likely",
        unfit,
        [Advice("fit_mesh", "fix-code"), Advice("more_devices", "expose-gpu")],
        alternatives=["cpu-fallback"],
        grade="generic",  # a job that fell to the CPU has one device
        facts=dict(unfit[0].fields),
        wording="mesh",
    )
