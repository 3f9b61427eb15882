"""Turn complaints about finding the GPU into notes where they are not about the job's work.

That is so for a library that the job only imports, for a helper process, and for a GPU that was
hidden on purpose.
"""

from __future__ import annotations

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.environment.detect import is_about_finding_gpu
from logdoctor.runs.exits import plugin_failures
from logdoctor.runs.splitting import has_peers


def with_side_libraries_quiet(case: Case) -> list[ev.Event]:
    plugins = plugin_failures(case)

    def is_complaint(event: ev.Event) -> bool:
        is_plugins = any(event.source == name and event.line in lines for name, lines in plugins)
        return is_about_finding_gpu(event) or (event.is_problem and is_plugins)

    complaints = [e for e in case.events if is_complaint(e) and not _ended_run(case, e)]
    by_speaker = {each.id: "side_library" for each in case.stack.side_frameworks}
    if case.stack.framework and _may_be_idle(case):
        by_speaker[case.stack.framework.id] = "idle_library"
    forms = {
        id(each): by_speaker[each.printed_by]
        for each in complaints
        if each.printed_by in by_speaker and is_about_finding_gpu(each)
    }
    others = [each for each in complaints if id(each) not in forms]
    if form := _reason_to_ignore(case, others):
        forms |= {id(each): form for each in others}
    shared = set(ev.Event.model_fields)
    return [
        ev.Noise(form=forms[id(event)], **event.model_dump(include=shared))
        if id(event) in forms
        else event
        for event in case.events
    ]


def _reason_to_ignore(case: Case, complaints: list[ev.Event]) -> str | None:
    """The form of noise that the main framework's complaints are, if they are noise."""
    if not complaints or _failed_on_gpu_trouble(case, complaints):
        return None
    if case.hid_gpu_on_purpose:
        return "hidden_gpu"
    return "helper" if _is_helpers(case, complaints) else None


def _failed_on_gpu_trouble(case: Case, complaints: list[ev.Event]) -> bool:
    """Whether the run may have failed for want of the GPU."""
    later = [e for e in case.events if is_about_finding_gpu(e) and _ended_run(case, e)]
    return bool(later) or (case.story.has_failed and not all(map(case.story.outlived, complaints)))


def _is_helpers(case: Case, complaints: list[ev.Event]) -> bool:
    """A process looks for the GPU once, so a job that already has it did not complain."""
    statuses = {each.status for each in complaints if isinstance(each, ev.CudaError)}
    is_one_process = len({(each.source, each.rank) for each in complaints}) == 1
    if statuses != {"NO_DEVICE"} or not is_one_process:
        return False
    first = complaints[0]
    if first.rank is None and has_peers(case):
        return False  # it may be any rank's own
    loops = case.story.loops_after(first, first.line)
    loops = [loop for loop in loops if first.rank is None or first.rank in loop.ranks]
    if any(loop.relation != "new" for loop in loops):
        # A loop that starts again is a second program's, which may well have lost the GPU.
        return all(loop.relation != "restarts" for loop in loops)
    has_gpu = (first.rank is None and _holds_gpu(case)) or any(
        (sign.source, sign.rank) == (first.source, first.rank)
        and sign.printed_by in (None, case.stack.framework_id)
        for sign in case.messages("gpu_in_use_sign", "pool_created")
    )
    is_finished = case.story.ending is not None and case.story.ending.kind == "finished"
    return has_gpu and (is_finished or bool(loops) or bool(case.watch.gpu_samples))


def _holds_gpu(case: Case) -> bool:
    gpus = (gpu for moment in case.watch.gpu_samples for gpu in moment.gpus)
    return any(each.owner == "job" and each.used for gpu in gpus for each in gpu.processes)


def _may_be_idle(case: Case) -> bool:
    """Whether the job went on, and nothing shows the one framework in sight at work."""
    stack, ending = case.stack, case.story.ending
    if not (stack.framework and stack.framework.is_often_side) or case.messages("computing_sign"):
        return False
    if case.machine.stack_packages or case.machine.gpus:
        return False  # its owner is asking about this framework, or it is the only one installed
    complaints = [event for event in case.events if is_about_finding_gpu(event)]
    is_over = ending is not None and ending.role in ("stop", "finish", "own")
    return is_over or all(map(case.story.outlived, complaints))


def _ended_run(case: Case, event: ev.Event) -> bool:
    return any(
        event.last_line in each.lines and event.source == each.source
        for each in case.story.failures[:1]
    )
