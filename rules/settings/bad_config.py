from collections.abc import Iterator

from logdoctor.sdk import (
    Advice,
    Case,
    Severity,
    Verdict,
    audit,
    events,
    flags,
    pool,
    remedies,
    variables,
)

Mistake = audit.Mistake
MEMORY_CAUSES = ("gpu-busy", "no-headroom", "allocator-retry")
MEMORY_SETTINGS = (variables.PREALLOCATE, variables.ALLOW_GROWTH, *variables.FRACTION_NAMES)
CODE_CHANGES = {"late": "fix-code", "rendezvous": "fix-code", "torch_allocator": "align-versions"}


def diagnose(case: Case) -> Verdict | None:
    logged = list(_logged_mistakes(case))
    mistakes = [mistake for _, mistake in logged]
    for mistake in audit.audit(case.env, case.frameworks, case.jaxlib):
        if not any(
            mistake.variable == each.variable or mistake.kind == each.kind for each in mistakes
        ):
            mistakes.append(mistake)
    if not mistakes:
        return None
    evidence = [event for event, _ in logged]
    harms = {mistake.harm for mistake in mistakes}
    is_proven = any(mistake.harm == "rejected" for _, mistake in logged)
    severity: Severity = "warning" if harms != {"ignored"} or case.is_preflight else "info"
    if is_proven or ("rejected" in harms and case.is_preflight):
        severity = "error"
    pasted = [
        e for e in case.all(events.Assignment) if {m.variable for m in mistakes} & set(e.names)
    ]
    is_guess = any(mistake.kind == "unified" for mistake in mistakes)
    return Verdict(
        case.severity_of(evidence) if is_guess else severity,
        "likely" if is_guess else "certain",
        evidence or pasted,
        _fixes(case, mistakes),
        alternatives=["host-oom"],
        explains=_consequences(case, mistakes, is_proven=is_proven),
        facts={"mistakes": mistakes},
    )


def _consequences(case: Case, mistakes: list[Mistake], *, is_proven: bool) -> list[str]:
    causes = ["cpu-fallback", "cpu-only-build"] if is_proven else []
    grabs_all = any(
        each.harm == "misread" and each.variable in MEMORY_SETTINGS for each in mistakes
    )
    first = next((event for event in case.events if event.is_problem), None)
    if grabs_all and all(card.others < card.total / 4 for card in case.cards(first)):
        causes += MEMORY_CAUSES
    return causes


def _fixes(case: Case, mistakes: list[Mistake]) -> list[Advice]:
    change = {name: value for mistake in mistakes for name, value in mistake.change.items()}
    fixes = []
    if change:
        # Mending a name or a memory setting only gives the job what its owner had asked for.
        is_safe = all(
            each.kind == "flags" or set(each.change) <= set(_result_keeping(each))
            for each in mistakes
        )
        fixes.append(Advice("correct", env=change, keeps_results=is_safe))
    for mistake in mistakes:
        if mistake.kind in CODE_CHANGES:
            fixes.append(Advice(mistake.kind, CODE_CHANGES[mistake.kind]))
        elif not mistake.change:
            fixes.append(Advice("edit", facts={"mistake": mistake}))
        if mistake.kind in ("flags", "flag_value") and not mistake.change:
            fixes += _flag_fallbacks(mistake)
    return fixes


def _result_keeping(mistake: Mistake) -> list[str]:
    known = variables.VARIABLES
    return [name for name in mistake.change if name not in known or known[name].keeps_results]


def _flag_fallbacks(mistake: Mistake) -> list[Advice]:
    """For when the variable's whole value is unknown."""
    plain = [flag for flag in mistake.value.split() if flags.PLAIN_FLAG.fullmatch(flag)]
    fixes = [Advice("unset", env={mistake.variable: None}, keeps_results=False)]
    if for_tpu := [flag for flag in plain if flag.startswith("--xla_tpu_")]:
        fixes.append(Advice("move_to_tpu", append={"LIBTPU_INIT_ARGS": " ".join(for_tpu)}))
    return fixes


def _logged_mistakes(case: Case) -> Iterator[tuple[events.Event, Mistake]]:
    for rejected in case.all(events.FlagsRejected)[:1]:
        yield rejected, _flag_mistake(case, rejected)
    for setting in {each.form: each for each in case.all(events.SettingRejected)}.values():
        yield setting, _setting_mistake(case, setting)
    plugin_errors = case.all(events.BackendFailed)
    for number in case.all(events.NumberRejected)[:1]:
        if any(number.follows(error) for error in plugin_errors):
            yield number, _fraction_mistake(case, number.value)
    if unified := [each for each in case.all(events.AllocationRefused) if each.form == "unified"]:
        change = {variables.UNIFIED_MEMORY: None} | remedies.fraction_change(
            case, pool.FRACTION_FOR_ANY_CARD
        )
        if case.framework != "jax":
            change = {variables.UNIFIED_MEMORY: None}
        yield unified[0], Mistake("unified", "misread", variables.UNIFIED_MEMORY, "", change)


def _fraction_mistake(case: Case, value: str) -> Mistake:
    meant = audit.intended_fraction(value)
    change = remedies.fraction_change(case, float(meant or 0.75))
    name = next(name for name, setting in change.items() if setting)
    return Mistake("fraction", "rejected", name, value, change | {name: meant})


def _setting_mistake(case: Case, event: events.SettingRejected) -> Mistake:
    value = event.value or ""
    change: audit.Change
    if event.form == "growth":
        change = {variables.ALLOW_GROWTH: audit.intended_switch(value)}
        return Mistake("switch", "misread", variables.ALLOW_GROWTH, value, change)
    change = {
        "both_fractions": {variables.OLD_FRACTION: None},
        "allocator": {variables.ALLOCATOR: audit.intended_allocator(value)},
        "determinism": {"CUBLAS_WORKSPACE_CONFIG": ":4096:8"},
        "devices": {variables.VISIBLE_DEVICES: None},
        "torch_allocator": {"PYTORCH_CUDA_ALLOC_CONF": _mended_options(case, value)},
    }.get(event.form, {})  # type: ignore[assignment]
    return Mistake(event.form, "rejected", next(iter(change), ""), value, change)


def _mended_options(case: Case, option: str) -> str | None:
    options = case.env.get("PYTORCH_CUDA_ALLOC_CONF", option).split(",")
    if "=" in option:  # the separator is a colon
        return ",".join(options).replace("=", ":")
    return ",".join(each for each in options if option and not each.startswith(option)) or None


def _flag_mistake(case: Case, event: events.FlagsRejected) -> Mistake:
    name = event.variable if event.variable in ("XLA_FLAGS", "TF_XLA_FLAGS") else "XLA_FLAGS"
    named = event.flags.split() or [""]
    if event.form == "value" and named[0].startswith("tf_"):  # this message names no variable
        name = "TF_XLA_FLAGS"
    current = case.env.get(name)
    if event.form == "file":  # the message quotes the whole value
        current = audit.with_dashes(current or event.flags)
        is_plain = all(map(flags.PLAIN_FLAG.fullmatch, current.split()))
        return Mistake(
            "dashes", "rejected", name, event.flags, {name: current if is_plain else None}
        )
    if event.form == "value":
        named = [f"--{flags.flag_name(named[0]).rstrip('.:')}"]
    elif event.before_gap:
        named = event.before_gap
    elif flags.lists_valid_flags_too(case.jaxlib) and not case.machine.env_is_complete:
        # A paste may have lost the gap.
        named = [named[0], *(each for each in named[1:] if flags.is_gone(each, case.jaxlib))]
    bad = set(map(flags.flag_name, named))
    change: audit.Change = {}
    if current and bad & set(map(flags.flag_name, current.split())):
        mended = audit.with_dashes(current).split()
        had_wrong_dashes = not named[0].startswith("--") and mended != current.split()
        kept = (
            mended
            if had_wrong_dashes
            else [f for f in current.split() if flags.flag_name(f) not in bad]
        )
        change = {name: " ".join(kept) or None}
    return Mistake(
        "flag_value" if event.form == "value" else "flags",
        "rejected",
        name,
        " ".join(named),
        change,
    )
