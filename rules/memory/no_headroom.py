from logdoctor.sdk import Advice, Case, Shortage, Verdict, events, pool, remedies, shortage

MODEST_FRACTION = 0.6


def diagnose(case: Case) -> Verdict | None:
    found = shortage(case, "no-headroom")
    if found is None:
        return None
    if case.framework == "pytorch":
        empty_cache = Advice("empty_cache", "fix-code")
        return found.verdict(
            remedies.reduce_workload(case), remedies.free_gpu(found.card), empty_cache
        )
    on_demand = remedies.take_memory_on_demand(case)
    if case.framework == "tensorflow":
        return found.verdict(on_demand, _reserve_more(case, found), remedies.free_gpu(found.card))
    keep_tensorflow_off = Advice(
        "keep_tensorflow_off", "hide-gpu-from-tf", env={"TF_FORCE_GPU_ALLOW_GROWTH": "true"}
    )
    fixes = _smaller_pool(case, found, on_demand)
    if "tensorflow" in case.frameworks:
        fixes.insert(0, keep_tensorflow_off)
    elif case.framework == "jax" and not case.machine.packages_are_complete:
        fixes.append(keep_tensorflow_off)
    if any(isinstance(event, events.GraphFailed) for event in found.evidence):
        fixes.insert(1, remedies.add_flag(case, "no_graphs", "--xla_gpu_enable_command_buffer="))
    return found.verdict(*fixes)


def _smaller_pool(case: Case, found: Shortage, on_demand: Advice | None) -> list[Advice | None]:
    current = case.jax_pool.fraction
    if found.card and case.framework == "jax" and found.card.safe_fraction() < current:
        return [remedies.fit_pool(case, found.card), on_demand]
    lower = min(
        current - 0.1, MODEST_FRACTION if current <= 0.9 else pool.FRACTION_FOR_ANY_CARD - 0.1
    )
    if lower < 0.1:
        return [on_demand, remedies.free_gpu(found.card)]
    return [on_demand, Advice("lower_fraction", env=remedies.fraction_change(case, lower))]


def _reserve_more(case: Case, found: Shortage) -> Advice:
    reserve = (pool.headroom(case.capability) + pool.GIB) // pool.MIB
    if found.total:
        reserve = min(reserve, found.total // 4 // pool.MIB)
    return Advice("reserve_more", env={"TF_DEVICE_MIN_SYS_MEMORY_IN_MB": str(reserve)})
