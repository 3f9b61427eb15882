from logdoctor.sdk import Advice, Case, Verdict, events, remedies, versions

FIRST_AMPERE = "8.0"


def diagnose(case: Case) -> Verdict | None:
    notices = case.all(events.ArchitectureUnsupported)
    errors: list[events.Event] = [
        *case.cuda("NO_BINARY_FOR_GPU", "INVALID_DEVICE_FUNCTION"),
        *(each for each in case.cuda("INVALID_IMAGE") if each.form != "kernel"),
        *case.library("ARCH_MISMATCH"),
    ]
    capability = next(
        filter(None, (e.capability or versions.capability_of(e.target) for e in notices)),
        case.capability,
    )
    is_guess = not (notices or errors) and capability is None
    errors += _ampere_under_cuda_10(case, capability)
    is_dropped = case.is_preflight and _is_dropped(case, capability)
    if not (notices or errors or is_dropped):
        return None
    is_xla = case.framework != "pytorch" and not notices and not is_dropped
    serial = remedies.add_flag(case, "no_linking", "--xla_gpu_force_compilation_parallelism=1")
    return Verdict(
        "error" if errors or is_dropped else case.severity_of(notices),
        "certain" if is_dropped or (notices and errors) else "possible" if is_guess else "likely",
        [*notices, *errors],
        [
            Advice("matching_build", "align-versions"),
            serial if is_xla and case.framework != "tensorflow" else None,
            remedies.upgrade_driver() if is_xla else None,
        ],
        alternatives=["no-headroom" if is_guess else "driver-too-old"],
        explains=["ptx-unsupported"] if notices else [],
        facts={
            "capability": capability,
            "first_cuda": versions.FIRST_CUDA_OF_CAPABILITY.get(capability or ""),
            "is_old": versions.below(capability, "7.5"),
        },
    )


def _ampere_under_cuda_10(case: Case, capability: str | None) -> list[events.Event]:
    """TensorFlow before 2.4 fails on these cards in its first matrix product."""
    failures = [
        e for e in case.library("EXECUTION_FAILED") if getattr(e, "library", None) == "cuBLAS"
    ]
    loaded = [each.version for each in case.all(events.RuntimeLoaded)]
    is_newer = any(versions.at_least(each, "11") for each in loaded) or versions.at_least(
        case.version("tensorflow"), "2.4"
    )
    if case.framework != "tensorflow" or is_newer or versions.below(capability, FIRST_AMPERE):
        return []
    return [] if case.has(events.HandleFailed) else [*failures]


def _is_dropped(case: Case, capability: str | None) -> bool:
    uses_13 = any(name.startswith("jax-cuda13") for name in case.machine.packages)
    return uses_13 and versions.below(capability, versions.OLDEST_CAPABILITY_OF_CUDA[13])
