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
    mistakes = [mistake for _, mistake in logged]
    taken = {each.variable for each in mistakes} | {each.kind for each in mistakes}
    audited = audit(case.env, _readers(case), case.jaxlib)
    mistakes += [each for each in audited if taken.isdisjoint((each.variable, each.kind))]
    late = [each for each in case.watch.settings if each.late_for]
    if late and not any(each.harm == "rejected" for each in mistakes):
        return _too_late(late)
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
        facts={
            "mistakes": [(each, _wording(each)) for each in mistakes],
            "first": mistakes[0],
            "jaxlib": case.jaxlib,
        },
        wording=_heading(mistakes),
    )


def _readers(case: Case) -> list[variables.Framework]:
    """TensorFlow may load the data of any job, without a word in the log."""
    is_installed = not case.machine.packages.keys().isdisjoint(FRAMEWORKS["tensorflow"].packages)
    return (
        [*case.stack.framework_ids, "tensorflow"]
        if case.stack.framework_ids and is_installed
        else case.stack.framework_ids
    )


def _too_late(late: list[Setting]) -> Verdict:
    moves = [edit for each in late for edit in edits.moved_to_top(each)]
    # A program's own lateness says nothing of what the value will do once it counts.
    in_shell = Advice(
        "set_outside", env={each.name: each.value for each in late}, keeps_results=False
    )
    return Verdict(
        "warning",
        "certain",
        [],
        [Advice("move_up", "fix-code", edits=edits.merged(moves)) if moves else None, in_shell],
        facts={
            "late": [
                (each, FRAMEWORKS[each.late_for or ""].name, each.name in variables.READ_AT_IMPORT)
                for each in late
            ]
        },
        wording="set_late",
    )


def _heading(mistakes: list[SettingError]) -> str:
    first = mistakes[0]
    if len(mistakes) > 1:
        return "many"
    return first.kind if first.kind in KINDS_WITH_TITLES else first.harm


def _wording(mistake: SettingError) -> str:
    """The mistake's kind, made more exact where its value shows what was meant."""
    kind, value = mistake.kind, mistake.value
    if kind == "fraction":
        return f"fraction_{mistake.harm}"
    if kind == "torch_allocator" and "=" in value:
        return "torch_separator"
    if kind == "flags" and "--xla_tpu_" in value:
        return "flags_for_tpu"
    if kind == "flags" and mistake.variable == "TF_XLA_FLAGS" and value.startswith("--xla_"):
        return "flags_for_xla"
    return "flags_without_dashes" if kind == "flags" and not value.startswith("--") else kind


def _consequences(case: Case, mistakes: list[SettingError], *, is_proven: bool) -> list[str]:
    causes = ["cpu-fallback", "cpu-only-build"] if is_proven else []
    grabs_all = any(
        each.harm == "misread" and each.variable in MEMORY_SETTINGS for each in mistakes
    )
    first = next((event for event in case.events if event.is_problem), None)
    if grabs_all and all(card.others < card.total / 4 for card in case.cards(first)):
        causes += MEMORY_CAUSES
    return causes


def _fixes(case: Case, mistakes: list[SettingError]) -> list[Advice]:
    change = {name: value for mistake in mistakes for name, value in mistake.change.items()}
    fixes = []
    if change:
        fixes.append(
            Advice(
                "correct",
                env=change,
                keeps_results=all(map(_keeps_results, mistakes)),
                wording=_heading(mistakes),
            )
        )
    for mistake in mistakes:
        if mistake.kind == "torch_allocator":
            fixes.append(Advice("torch_allocator", "align-versions"))
        elif not mistake.change:
            fixes.append(Advice("edit", facts={"mistake": mistake}, wording=mistake.kind))
        if mistake.kind in ("flags", "flag_value") and not mistake.change:
            fixes += _flag_fallbacks(mistake)
    return fixes


def _keeps_results(mistake: SettingError) -> bool:
    """Neither an unknown flag nor a misspelled variable has ever had an effect to lose."""
    known = [variables.VARIABLES[name] for name in mistake.change if name in variables.VARIABLES]
    return mistake.kind == "flags" or all(each.keeps_results for each in known)


def _flag_fallbacks(mistake: SettingError) -> list[Advice]:
    """For when the variable's whole value is unknown."""
    plain = [flag for flag in mistake.value.split() if flags.PLAIN_FLAG.fullmatch(flag)]
    fixes = [Advice("unset", env={mistake.variable: None}, keeps_results=False)]
    if for_tpu := [flag for flag in plain if flag.startswith("--xla_tpu_")]:
        fixes.append(Advice("move_to_tpu", append={"LIBTPU_INIT_ARGS": " ".join(for_tpu)}))
    return fixes
