"""Report the variables and flags that the log rejects, or that an audit finds wrong."""

from logdoctor.data import flags, variables
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.environment.model import Setting
from logdoctor.fixes import edits
from logdoctor.report import Severity
from logdoctor.sdk import Advice, Case, Verdict, events

from ._audit import SettingError, audit
from ._rejections import logged_rejections

READS = (
    "allocation_refused__unified",
    "flags_rejected",
    "machine.env",
    "number_rejected",
    "setting_rejected",
    "tpu_failed__library",
    "watch.settings",
)

MEMORY_CAUSES = ("gpu-busy", "no-headroom", "allocator-retry")
MEMORY_SETTINGS = (variables.PREALLOCATE, variables.ALLOW_GROWTH, *variables.FRACTION_NAMES)
KINDS_WITH_TITLES = ("both_fractions", "unified", "misspelled")


def diagnose(case: Case) -> Verdict | None:
    logged = logged_rejections(case)
    errors = [error for _, error in logged]
    taken = {error.variable for error in errors} | {error.kind for error in errors}
    audited = audit(case.env, _readers(case), case.jaxlib)
    errors += [error for error in audited if taken.isdisjoint((error.variable, error.kind))]
    late = [setting for setting in case.watch.settings if setting.already_read_by]
    if late and not any(error.effect == "rejected" for error in errors):
        return _too_late(late)
    if not errors:
        return None
    evidence = [event for event, _ in logged]
    effects = {error.effect for error in errors}
    is_proven = any(error.effect == "rejected" for _, error in logged)
    severity: Severity = "warning" if effects != {"ignored"} or case.is_preflight else "info"
    if is_proven or ("rejected" in effects and case.is_preflight):
        severity = "error"
    pasted = [e for e in case.all(events.Assignment) if {m.variable for m in errors} & set(e.names)]
    is_guess = any(error.kind == "unified" for error in errors)
    return Verdict(
        case.severity_of(evidence) if is_guess else severity,
        "likely" if is_guess else "certain",
        evidence or pasted,
        _fixes(case, errors),
        alternatives=["host-oom"],
        explains=_consequences(case, errors, is_proven=is_proven),
        facts={
            "errors": [(error, _wording(error)) for error in errors],
            "first": errors[0],
            "jaxlib": case.jaxlib,
        },
        wording=_title_wording(errors),
    )


def _readers(case: Case) -> list[variables.Framework]:
    """Return the frameworks that read variables. Any job may use TensorFlow to load data."""
    is_installed = not case.machine.packages.keys().isdisjoint(FRAMEWORKS["tensorflow"].packages)
    return (
        [*case.stack.framework_ids, "tensorflow"]
        if case.stack.framework_ids and is_installed
        else case.stack.framework_ids
    )


def _too_late(late: list[Setting]) -> Verdict:
    moves = [edit for setting in late for edit in edits.move_to_top_edits(setting)]
    # Not safe: the value has had no effect so far, and may change results once it does.
    in_shell = Advice(
        "set_outside", env={setting.name: setting.value for setting in late}, keeps_results=False
    )
    return Verdict(
        "warning",
        "certain",
        [],
        [
            Advice("move_up", "fix-code", edits=edits.merge_edits(moves)) if moves else None,
            in_shell,
        ],
        facts={
            "late": [
                (
                    setting,
                    FRAMEWORKS[setting.already_read_by or ""].name,
                    setting.name in variables.READ_AT_IMPORT,
                )
                for setting in late
            ]
        },
        wording="set_late",
    )


def _title_wording(errors: list[SettingError]) -> str:
    first = errors[0]
    if len(errors) > 1:
        return "many"
    return first.kind if first.kind in KINDS_WITH_TITLES else first.effect


def _wording(error: SettingError) -> str:
    """Return the error's kind, or a more exact one if its value shows what was meant."""
    kind, value = error.kind, error.value
    if kind == "fraction":
        return f"fraction_{error.effect}"
    if kind == "torch_allocator" and "=" in value:
        return "torch_separator"
    if kind == "flags" and "--xla_tpu_" in value:
        return "flags_for_tpu"
    if kind == "flags" and error.variable == "TF_XLA_FLAGS" and value.startswith("--xla_"):
        return "flags_for_xla"
    return "flags_without_dashes" if kind == "flags" and not value.startswith("--") else kind


def _consequences(case: Case, errors: list[SettingError], *, is_proven: bool) -> list[str]:
    causes = ["cpu-fallback", "cpu-only-build"] if is_proven else []
    takes_whole_gpu = any(
        error.effect == "misread" and error.variable in MEMORY_SETTINGS for error in errors
    )
    first = next((event for event in case.events if event.is_problem), None)
    if takes_whole_gpu and all(card.others < card.total / 4 for card in case.cards(first)):
        causes += MEMORY_CAUSES
    return causes


def _fixes(case: Case, errors: list[SettingError]) -> list[Advice]:
    change = {name: value for error in errors for name, value in error.change.items()}
    fixes = []
    if change:
        fixes.append(
            Advice(
                "correct",
                env=change,
                keeps_results=all(map(_keeps_results, errors)),
                facts={
                    "removed": [name for name, value in change.items() if value is None],
                    "assigned": [name for name, value in change.items() if value is not None],
                },
            )
        )
    for error in errors:
        if error.kind == "torch_allocator":
            fixes.append(Advice("torch_allocator", "align-versions"))
        elif not error.change:
            fixes.append(Advice("edit", facts={"error": error}, wording=error.kind))
        if error.kind in ("flags", "flag_value") and not error.change:
            fixes += _flag_fallbacks(error)
    return fixes


def _keeps_results(error: SettingError) -> bool:
    """Removing an unknown flag or a misspelled variable is safe, since neither had an effect."""
    known = [variables.VARIABLES[name] for name in error.change if name in variables.VARIABLES]
    return error.kind == "flags" or all(variable.keeps_results for variable in known)


def _flag_fallbacks(error: SettingError) -> list[Advice]:
    """Return the fixes for when the variable's whole value is unknown."""
    plain = [flag for flag in error.value.split() if flags.PLAIN_FLAG.fullmatch(flag)]
    fixes = [Advice("unset", env={error.variable: None}, keeps_results=False)]
    if for_tpu := [flag for flag in plain if flag.startswith("--xla_tpu_")]:
        fixes.append(Advice("move_to_tpu", append={"LIBTPU_INIT_ARGS": " ".join(for_tpu)}))
    return fixes
