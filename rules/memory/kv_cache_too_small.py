"""A model server has too little memory left for the KV cache that its settings need."""

import math

from logdoctor.analysis.options import option_of
from logdoctor.data.profiles import VLLM_SERVER, Server
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cache_too_small",)

LENGTH_STEP = 256  # lengths are rounded down, since what fits varies a little between starts
MIN_USEFUL_LENGTH = 1024
HIGHER_SHARE = 0.95
MAX_SHARE = 0.99
SHARE_FOR_CACHE = 0.01  # on top of the least share that holds the weights


def diagnose(case: Case) -> Verdict | None:
    found = case.messages("cache_too_small")
    if not found:
        return None
    best = max(found, key=lambda event: ("fits" in event.fields, len(event.fields)))
    server = case.stack.server or VLLM_SERVER
    wanted, fits = int(best.fields.get("wanted", 0)), _how_many_fit(best)
    lower = Advice("lower", "reduce-workload", wording=best.form)
    higher = _higher_share(case, server, best)
    spread = Advice("spread", "reduce-workload")
    fixes: list[Advice | None] = [lower, higher or spread]
    if best.form == "none" and "least" in best.fields:
        fixes = [higher, spread]  # the weights alone exceed the share
    elif best.form == "none":
        fixes = [higher or lower, spread]
    elif best.form == "length" and 0 < fits < MIN_USEFUL_LENGTH:
        fixes.reverse()
    return Verdict(
        "error",
        "certain",
        found,
        fixes,
        facts={
            "wanted": wanted,
            "fits": fits,
            "setting": _setting(case, best.form, wanted, fits),
            "server": server,
        },
        wording=best.form,
    )


def _how_many_fit(event: events.GenericEvent) -> int:
    """Return the number of tokens or sequences that fit, or 0 if that is unknown."""
    fields = event.fields
    if "fits" in fields:
        return int(fields["fits"])
    needed, available = (float(fields.get(name, 0)) for name in ("cache_needed", "cache_available"))
    return int(int(fields["wanted"]) * available / needed) if available < needed else 0


def _setting(case: Case, form: str | None, wanted: int, fits: int) -> int:
    if form == "length" and fits:
        return fits // LENGTH_STEP * LENGTH_STEP or fits
    return fits or wanted // 2 or remedies.shorter_context(case)


def _higher_share(case: Case, server: Server, event: events.GenericEvent) -> Advice | None:
    """Suggest a share of the GPU above the present one, if there is one."""
    option = option_of(case, "share")
    share = HIGHER_SHARE
    if "least" in event.fields:
        least = float(event.fields["least"])
        share = max(share, math.ceil(100 * (least + SHARE_FOR_CACHE)) / 100)
    elif not (option or case.messages("share_hint_sign")):
        return None  # some servers take the whole GPU by default, and then do not suggest more
    if share > MAX_SHARE or (option and option.value >= share):
        return None
    needs_less_context = event.form == "none" and "least" not in event.fields
    facts = {
        "share": server.argument(server.share, f"{share:.2f}"),
        "present": option.value if option else None,
        "context": remedies.shorter_context(case) if needs_less_context else None,
    }
    return Advice("higher_share", "reduce-workload", facts=facts)
