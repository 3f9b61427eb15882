"""The user's own code uses a name or keyword that a library changed: give the edit.

It also finds the releases that take a rejected keyword. `package_mismatch` does that for names.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from logdoctor.analysis import attribution
from logdoctor.analysis.version_gap import package_of
from logdoctor.data import names, releases, replacements, versions
from logdoctor.data.replacements import NameReplacement
from logdoctor.fixes.porting import port as porting
from logdoctor.fixes.porting.frame import Frame, failing_frame
from logdoctor.fixes.porting.installed import Installed
from logdoctor.fixes.porting.program import Program
from logdoctor.fixes.porting.rewriter import TENSORFLOW_1
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

from .package_mismatch import INTERNAL_MODULES, fixes_for_range, is_before

READS = ("name_missing", "name_retired", "keyword_rejected")

Error = events.NameMissing | events.NameRetired | events.KeywordRejected

# Keras's message names no optimizer, and all have the same entries.
ANY_OPTIMIZER = "keras.optimizers.Adam"
ONE_WORD = re.compile(r"[A-Za-z][a-z]+")


def diagnose(case: Case) -> Verdict | None:
    # On one line, a message that states the replacement comes first.
    found: list[Error] = [
        *case.all(events.NameRetired),
        *case.all(events.NameMissing),
        *case.all(events.KeywordRejected),
    ]
    for event in sorted(found, key=lambda event: -event.last_line):
        if case.story.outlived(event) or event.is_info_or_warning:
            continue
        if isinstance(event, events.KeywordRejected):
            verdict = _rejected_keyword(case, event)
        else:
            verdict = _missing_name(case, event)
        if verdict:
            return _with_history(case, verdict)
    return None


def _with_history(case: Case, verdict: Verdict) -> Verdict:
    history = _history(case, verdict)
    verdict = replace(verdict, facts={**verdict.facts, "history": history})
    if history != "inferred_internal" or verdict.facts["owner"] != "jax":
        return verdict
    # JAX is pinned to one release, which cures an older one as well as a newer one.
    fixes = [
        replace(fix, wording="either_side") if fix and fix.name == "pin" else fix
        for fix in verdict.fixes
    ]
    return replace(verdict, fixes=fixes)


def _history(case: Case, verdict: Verdict) -> str | None:
    """Return the wording for how the installed release relates to the name."""
    span = verdict.facts["span"]
    if verdict.facts["is_too_old"]:
        return "new"
    is_removed = isinstance(span, names.Span) and span.removed_in
    if not is_removed or verdict.facts["owner"] in case.stack.packages:
        return None
    # Libraries take up a new internal name at once, so an old release may lack it too.
    is_internal = str(verdict.facts["subject"]).startswith(INTERNAL_MODULES)
    return "inferred_internal" if is_internal else "inferred"


# Names


def _missing_name(case: Case, event: events.NameMissing | events.NameRetired) -> Verdict | None:
    name = porting.full_name(event.old) if isinstance(event, events.NameRetired) else event.dotted
    frame = failing_frame(case, event)
    if "." not in name or names.canonical(name).partition(".")[0] not in names.modules():
        return None
    installed = Installed(case.machine, name, stated=_stated_move(name, event))
    span = names.span_of(name)
    if frame is None or not _is_users_name(frame, installed):
        return _in_other_code(case, event, installed, span)
    if port := porting.port_name(case, frame, installed):
        span = _span_for(port, span)
        fixes = [_edit(frame, port), *_fallbacks(case, span)]
        return _verdict(event, fixes, span, subject=porting.short_name(names.canonical(name)))
    if isinstance(event, events.NameRetired) and event.new and span and span.removed_in:
        # It need not take the same arguments, so there is no diff.
        stated = Advice("stated", "fix-code", facts={"event": event, "place": frame.place})
        pins = _pins(case, span, None, is_too_old=False)
        fixes = [*pins, stated] if any(pin.commands for pin in pins) else [stated]
        return _verdict(event, fixes, span, subject=event.old)
    # The last release with the missing name may already lack another that the file uses.
    first_gone, earliest = porting.first_removed(frame, installed, span) if span else ("", None)
    if earliest and earliest != span:
        fixes = _pins(case, earliest, None, is_too_old=False)
        subject = porting.short_name(first_gone)
        return _verdict(event, fixes, earliest, subject=subject) if fixes else None
    return None


def _in_other_code(
    case: Case, event: Error, installed: Installed, listed: names.Span | None
) -> Verdict | None:
    """Give the replacement if the log has no frames, or if no package can be changed instead."""
    port = porting.port_name(case, None, installed)
    if port is None or port.entry.new == TENSORFLOW_1 or port.entry.package == "keras":
        return None
    span, name = _span_for(port, listed), installed.missing_name
    if span.removed_in and is_before(case, span.package, span.removed_in):
        return None  # the log is from before the removal
    caller = attribution.caller_of(case, event, apart_from=[name.partition(".")[0]])
    pins = _pins(case, span, caller, is_too_old=False) if span.removed_in else []
    has_command = any(pin.commands for pin in pins)
    if has_command and caller:
        return None
    edit = _edit(None, port)
    fixes = [*pins, edit] if has_command else [edit, *pins]
    return _verdict(event, fixes, span, subject=porting.short_name(name), caller=caller)


def _stated_move(name: str, event: Error) -> NameReplacement | None:
    """Trust a message's replacement if it is the same name in another module of the package."""
    if not isinstance(event, events.NameRetired) or event.new is None:
        return None
    (root, *_, last), new = name.split("."), porting.full_name(event.new)
    is_move = new != name and new.startswith(f"{root}.") and new.endswith(f".{last}")
    return NameReplacement(root.replace("_", "-"), None, name, new) if is_move else None


def _is_users_name(frame: Frame, installed: Installed) -> bool:
    """Return True if the user's line asked for the name, and not a library that it called."""
    traceback = frame.traceback
    if not traceback.ends_in_library:
        return True
    if not _ends_in(traceback, installed.missing_name):
        return False
    if porting.names_on_line(*porting.program_at(frame), installed):
        return True
    if traceback.code:
        return frame.mentions(installed.missing_name.rpartition(".")[2])
    return len(set(traceback.packages)) == 1


def _ends_in(traceback: events.Traceback, name: str) -> bool:
    """Return True if the last frame is in the name's own package, as with a `__getattr__`."""
    owners = {name.partition(".")[0], names.canonical(name).partition(".")[0]}
    owners |= {"tensorflow"} if "keras" in owners else set()
    return bool(traceback.packages) and traceback.packages[-1] in owners


# Keywords


def _rejected_keyword(case: Case, event: events.KeywordRejected) -> Verdict | None:
    frame = failing_frame(case, event)
    function = _function_of(case, event, frame)
    if function is None:
        return None
    if not _may_be_users_function(case, event, frame, function):
        return _keyword_verdict(case, event, frame, function)
    installed, span = Installed(case.machine), names.span_of(f"{function}.{event.keyword}=")
    if span and (installed.has(span) or installed.is_absent(span.package)):
        return None
    verdict = _keyword_verdict(case, event, frame, function)
    if verdict is None:
        return None
    name = _called_name(event).partition(".")[0]
    assumption = f"`{name}` comes from {verdict.facts['owner']}"
    return replace(
        verdict,
        confidence="possible",
        alternatives=["package-mismatch"],
        fixes=[replace(fix, assumption=assumption) for fix in verdict.fixes if fix],
        facts={**verdict.facts, "name": name},
    )


def _may_be_users_function(
    case: Case, event: events.KeywordRejected, frame: Frame | None, function: str
) -> bool:
    """Return True if only a common name, such as `Trainer` or `resize`, points to the library."""
    if not ONE_WORD.fullmatch(_called_name(event).partition(".")[0]):
        return False
    traceback = attribution.traceback_of(case, event)
    if traceback and traceback.ends_in_library:
        return False
    imported = _imported_name(*porting.program_at(frame), event.keyword) or ""
    return imported.partition(".")[0] != function.partition(".")[0]


def _keyword_verdict(
    case: Case, event: events.KeywordRejected, frame: Frame | None, function: str
) -> Verdict | None:
    span = names.span_of(f"{function}.{event.keyword}=")
    subject = f"{event.keyword}="
    owner = "an optimizer" if event.form == "optimizer" else f"`{porting.short_name(function)}`"
    caller = _library_caller(case, event, frame, function)
    if caller is None and (port := porting.port_keyword(case, frame, event, function)):
        span = _span_for(port, span)
        # An older Keras would accept `lr=` and ignore it.
        pins = [] if event.form == "optimizer" else _fallbacks(case, span)
        fixes = [_edit(frame, port), *pins]
        return _verdict(event, fixes, span, subject=subject, function=owner)
    installed = Installed(case.machine)
    if span is None or event.form == "optimizer" or installed.has(span):
        return None
    version = installed.version(span.package)
    is_too_old = not span.removed_in or versions.below(version, span.since or "0")
    fixes = _pins(case, span, caller, is_too_old=is_too_old)
    facts = {"subject": subject, "function": owner, "caller": caller, "is_too_old": is_too_old}
    return _verdict(event, fixes, span, **facts) if fixes else None


def _function_of(case: Case, event: events.KeywordRejected, frame: Frame | None) -> str | None:
    """Return the full name of the function, from the user's imports or else from the tables."""
    program, line = porting.program_at(frame)
    call = porting.failing_call(program, line, event.keyword)
    short = _called_name(event)
    if program and call:
        name = _imported_name(program, line, event.keyword)
        if name and _is_listed(name, event.keyword):
            return name
        if name and not short:
            return None
        if short.partition(".")[0] in program.own_names:
            return None
        if name and name.endswith(f".{short}") and name.partition(".")[0] not in names.modules():
            return None  # it is imported from the project, or from another library
    if event.form == "optimizer":
        return ANY_OPTIMIZER if call else None
    if not short:
        return None
    entries = [
        entry.old
        for entry in replacements.keyword_entries()
        if entry.old.endswith(f".{short}") and event.keyword in dict(entry.keywords)
    ]
    functions = entries or _functions_with(short, event.keyword)
    if functions and not entries and _is_name_in_other_package(short, functions):
        return None
    # JAX copies NumPy's names, such as `clip`, and a job that uses JAX mostly calls the copy.
    in_jax = [name for name in functions if name.startswith("jax.") and case.stack.runs("jax")]
    return _only_function(functions) or _only_function(in_jax)


def _called_name(event: events.KeywordRejected) -> str:
    return (event.function or "").removesuffix("__init__").removesuffix(".")


def _imported_name(program: Program | None, line: int, keyword: str) -> str | None:
    """Return the full name of the function that the line passes the keyword to."""
    call = porting.failing_call(program, line, keyword)
    uses = program.uses if program and call else []
    found = (use for use in uses if call and use.nodes[-1] is call.func)
    return next((names.canonical(use.name) for use in found), None)


def _is_listed(function: str, keyword: str) -> bool:
    entries = replacements.for_keywords_of(function)
    has_entry = any(keyword in dict(entry.keywords) for entry in entries)
    return has_entry or names.span_of(f"{function}.{keyword}=") is not None


def _functions_with(short: str, keyword: str) -> list[str]:
    """Search every table. A bare name such as `forward` could be a method of any class."""
    return [
        function
        for module in names.modules()
        for function in names.keyword_spans(module, short, keyword)
        if not function.removesuffix(f".{short}").rpartition(".")[2][0].isupper()
    ]


def _is_name_in_other_package(short: str, functions: Sequence[str]) -> bool:
    """Return True if another package has gained or lost this name, as JAX did `shard_map`.

    The tables have no keywords for it in the releases that lack it, so it may be the one called.
    """
    others = set(names.modules()) - {function.partition(".")[0] for function in functions}
    return any(names.span_of(f"{module}.{short}") for module in others)


def _only_function(functions: Sequence[str]) -> str | None:
    """Return the shortest name, unless several packages have such a function."""
    packages = {function.partition(".")[0] for function in functions}
    return min(functions, key=len) if len(packages) == 1 else None


def _library_caller(
    case: Case, event: events.KeywordRejected, frame: Frame | None, function: str
) -> str | None:
    """Return the library that passed the keyword, or None if the user's code may have."""
    traceback = attribution.traceback_of(case, event)
    if traceback is None or not traceback.ends_in_library:
        return None
    if porting.failing_call(*porting.program_at(frame), event.keyword):
        return None
    if frame and _ends_in(traceback, function) and frame.mentions(function.rpartition(".")[2]):
        return None
    return attribution.caller_of(case, event, apart_from=[function.partition(".")[0]])


# Fixes


def _span_for(port: porting.Port, listed: names.Span | None) -> names.Span:
    """Prefer a replacement's own release, since the tables miss what is kept alive at run time."""
    package = listed.package if listed else port.entry.package
    removed_in = port.entry.removed_in or (listed.removed_in if listed else None)
    return names.Span(package, None, removed_in)


def _edit(frame: Frame | None, port: porting.Port) -> Advice:
    patch = port.patch
    facts = {
        "place": frame.place if frame else None,
        "swaps": port.swaps,
        "other_notes": port.other_notes,
        "patch": patch,
    }
    return Advice(
        "edit",
        "fix-code",
        edits=patch.edits if patch else (),
        commands=patch.commands if patch else (),
        facts=facts,
        wording="tensorflow_1" if port.entry.new == TENSORFLOW_1 else None,
    )


def _fallbacks(case: Case, span: names.Span) -> list[Advice]:
    """Return the ways to run the code unchanged."""
    if span.package == "keras":
        can_use_keras_2 = span.removed_in == "3.0" and case.stack.may_run("tensorflow")
        keras_2 = remedies.reinstall_extension(case, "tf_keras")
        keras_2 = replace(keras_2, name="keras_2", env={"TF_USE_LEGACY_KERAS": "1"})
        return [keras_2] if can_use_keras_2 and keras_2.commands else []
    if not span.removed_in or (span.package, span.removed_in) == ("tensorflow", "2.0"):
        return []
    return [pin for pin in _pins(case, span, None, is_too_old=False) if pin.commands][:1]


def _pins(case: Case, span: names.Span, caller: str | None, *, is_too_old: bool) -> list[Advice]:
    # Another package may provide the module, as tensorflow-cpu does.
    package = package_of(case, span.package.replace("-", "_")) or span.package
    return fixes_for_range(case, caller, package, releases.ReleaseRange(*span), is_too_old)


def _verdict(event: Error, fixes: Sequence[Advice], span: names.Span, **facts: object) -> Verdict:
    defaults = {"function": None, "caller": None, "is_too_old": False}
    return Verdict(
        "error",
        "certain",
        [event],
        fixes,
        explains=["package-mismatch"],
        facts={**defaults, "span": span, "owner": span.package, **facts},
    )
