from logdoctor.sdk import Advice, Case, Verdict, remedies

READS = ("cuda_error",)
APPLIES_TO = ("cuda",)


def diagnose(case: Case) -> Verdict | None:
    errors = case.cuda("DEVICE_UNAVAILABLE", "CONTEXT_ALREADY_IN_USE")
    if not errors:
        return None
    card = case.card(errors[0])
    mode = card.gpu.compute_mode if card else None
    return Verdict(
        case.severity_of(errors) if errors[0].is_info_or_warning else "error",
        "certain" if mode in ("exclusive", "prohibited") else "possible" if mode else "likely",
        errors,
        [
            remedies.use_idle_gpus(case, errors[0], card),
            Advice("one_gpu_per_rank", "one-gpu-per-rank"),
            remedies.free_gpu(card, case=case),
            Advice("share", "investigate", commands=["sudo nvidia-smi --compute-mode=DEFAULT"]),
        ],
        alternatives=["gpu-busy"],
        card=card,
        wording=mode,
    )
