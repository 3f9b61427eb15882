from logdoctor.data.profiles import RUNTIMES
from logdoctor.sdk import Advice, Case, Verdict

READS = ("cache_too_small",)

ROUND_TO = 256  # the figure moves a little from one start to the next
HIGHER_SHARE = "0.95"


def diagnose(case: Case) -> Verdict | None:
    found = case.messages("cache_too_small")
    if not found:
        return None
    best = max(found, key=lambda each: "fits" in each.fields)
    fits = int(best.fields.get("fits", 0))
    setting = (fits // ROUND_TO * ROUND_TO or fits) if best.form == "length" else fits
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
