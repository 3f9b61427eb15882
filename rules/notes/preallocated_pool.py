from logdoctor.sdk import Advice, Case, Verdict, events, pool


def diagnose(case: Case) -> Verdict | None:
    if case.framework not in ("jax", "tensorflow"):
        return None
    if case.is_preflight:
        return _pool_to_come(case)
    is_on = (
        case.jax_pool.preallocates
        if case.framework == "jax"
        else case.env.get("TF_FORCE_GPU_ALLOW_GROWTH") != "true"
    )
    card = next((card for card in case.cards() if card.job), None)
    if card is None or case.machine.origin != "pasted" or not is_on:
        return None
    rows = [each for each in case.all(events.SmiGpu) if each.index == card.gpu.index]
    size = int(case.jax_pool.fraction * card.total)
    return Verdict(
        "info",
        "likely",
        rows,
        [Advice("measure", "ignore")],
        ["gpu-busy"],
        card=card,
        facts={"card": card, "size": size},
    )


def _pool_to_come(case: Case) -> Verdict | None:
    card = next(iter(case.cards()), None)
    if card is None:
        return None
    is_jax = case.framework == "jax"
    size = (
        int(case.jax_pool.fraction * card.total)
        if is_jax
        else card.free - card.headroom - pool.CONTEXT
    )
    return Verdict("info", "certain", [], card=card, facts={"card": card, "size": max(0, size)})
