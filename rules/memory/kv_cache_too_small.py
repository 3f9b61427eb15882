"""A model server has too little memory left for the KV cache that its settings need."""

from logdoctor.data.profiles import RUNTIMES
from logdoctor.sdk import Advice, Case, Verdict

READS = ("cache_too_small",)

LENGTH_STEP = 256  # lengths are rounded down, since what fits varies a little between starts
HIGHER_SHARE = "0.95"


def diagnose(case: Case) -> Verdict | None:
    found = case.messages("cache_too_small")
    if not found:
        return None
    best = max(found, key=lambda event: "fits" in event.fields)
    fits = int(best.fields.get("fits", 0))
    setting = (fits // LENGTH_STEP * LENGTH_STEP or fits) if best.form == "length" else fits
    lower = Advice("lower", "reduce-workload", wording=best.form)
    more = Advice("more_memory", "reduce-workload")
    return Verdict(
        "error",
        "certain",
        found,
        [more] if best.form == "none" else [lower, more],
        facts={
            "wanted": best.fields.get("wanted"),
            "fits": fits,
            "setting": setting,
            "higher": HIGHER_SHARE,
            "server": case.stack.server or RUNTIMES["vllm"].server,
        },
        wording=best.form,
    )
