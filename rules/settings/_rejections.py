"""Find the settings that a log shows as rejected, each with the change that corrects it."""

from __future__ import annotations

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.data import flags, pool, variables
from logdoctor.fixes.remedies import fraction_change

from . import _audit as audit
from ._audit import Change, SettingError


def logged_rejections(case: Case) -> list[tuple[ev.Event, SettingError]]:
    found: list[tuple[ev.Event, SettingError]] = []
    found += [(event, _flag_error(case, event)) for event in case.all(ev.FlagsRejected)[:1]]
    one_per_form = {event.form: event for event in case.all(ev.SettingRejected)}.values()
    found += [(event, _setting_error(case, event)) for event in one_per_form]
    for number in case.all(ev.NumberRejected)[:1]:
        if any(number.follows(failure) for failure in case.all(ev.BackendFailed)):
            found.append((number, _fraction_error(case, number.value)))
    if case.machine.gpus:
        wrong = SettingError(
            "platform", "rejected", "JAX_PLATFORMS", "tpu", {"JAX_PLATFORMS": None}
        )
        found += [(event, wrong) for event in case.messages("tpu_failed__library")[:1]]
    unified = [event for event in case.all(ev.AllocationRefused) if event.form == "unified"]
    return found + [(event, _unified_memory_error(case)) for event in unified[:1]]


def _unified_memory_error(case: Case) -> SettingError:
    change: Change = {variables.UNIFIED_MEMORY: None}
    if case.stack.pool_style == "share":  # unified memory is used with a fraction above 1
        change |= fraction_change(case, pool.FRACTION_FOR_ANY_CARD)
    return SettingError("unified", "misread", variables.UNIFIED_MEMORY, "", change)


def _fraction_error(case: Case, value: str) -> SettingError:
    change = fraction_change(case, pool.FRACTION_FOR_ANY_CARD)
    name = next(name for name, setting in change.items() if setting)
    change[name] = audit.intended_fraction(value)
    return SettingError("fraction", "rejected", name, value, change)


def _setting_error(case: Case, event: ev.SettingRejected) -> SettingError:
    value = event.value or ""
    if event.form == "growth":
        switch: Change = {variables.ALLOW_GROWTH: audit.intended_switch(value)}
        return SettingError("switch", "misread", variables.ALLOW_GROWTH, value, switch)
    if event.form == "torch_switch":
        name = variables.torch_allocator_name(case.env)
        options = case.env.get(name, "").replace(
            f":{value}", f":{audit.intended_switch(value).title()}"
        )
        return SettingError(event.form, "rejected", name, value, {name: options or None})
    changes: dict[str, Change] = {
        "both_fractions": {variables.OLD_FRACTION: None},
        "allocator": {variables.ALLOCATOR: audit.intended_allocator(value)},
        "torch_allocator": {
            variables.torch_allocator_name(case.env): _corrected_options(case, value)
        },
    }
    change = changes[event.form]
    return SettingError(event.form, "rejected", next(iter(change)), value, change)


def _corrected_options(case: Case, rejected: str) -> str | None:
    options = case.env.get(variables.torch_allocator_name(case.env), rejected)
    if "=" in rejected:  # the separator is a colon
        return options.replace("=", ":")
    kept = (option for option in options.split(",") if rejected and not option.startswith(rejected))
    return ",".join(kept) or None


def _flag_error(case: Case, event: ev.FlagsRejected) -> SettingError:
    # The message about a bad value names no variable.
    is_tensorflow = event.form == "value" and event.flags.startswith("tf_")
    name = "TF_XLA_FLAGS" if is_tensorflow or event.variable == "TF_XLA_FLAGS" else "XLA_FLAGS"
    current = case.env.get(name, "")
    if event.form == "file":  # this message quotes the whole value
        corrected = audit.with_dashes(current or event.flags)
        is_plain = all(map(flags.PLAIN_FLAG.fullmatch, corrected.split()))
        return SettingError(
            "dashes", "rejected", name, event.flags, {name: corrected if is_plain else None}
        )
    rejected = _rejected_flags(case, event)
    kind = "flag_value" if event.form == "value" else "flags"
    return SettingError(
        kind, "rejected", name, " ".join(rejected), _without(name, current, rejected)
    )


def _rejected_flags(case: Case, event: ev.FlagsRejected) -> list[str]:
    first, *rest = event.flags.split() or [""]
    if event.form == "value":
        return [f"--{flags.flag_name(first).rstrip('.:')}"]
    if event.unknown_flags:
        return event.unknown_flags
    if flags.lists_valid_flags_too(case.jaxlib) and not case.machine.env_is_complete:
        # Pasting may collapse the double space after the unknown flags.
        rest = [flag for flag in rest if flags.is_removed(flag, case.jaxlib)]
    return [first, *rest]


def _without(name: str, current: str, rejected: list[str]) -> Change:
    """Return the change that removes these flags, or none if the variable's value is unknown."""
    bad = set(map(flags.flag_name, rejected))
    kept = [flag for flag in current.split() if flags.flag_name(flag) not in bad]
    if kept == current.split():
        return {}
    corrected = audit.with_dashes(current)
    if not rejected[0].startswith("--") and corrected.split() != current.split():
        return {name: corrected}
    return {name: " ".join(kept) or None}
