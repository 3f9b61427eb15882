"""Work out where a job runs, so that the output formats can write its fixes for that place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from logdoctor import events as ev
from logdoctor.analysis.case import Case
from logdoctor.data.versions import below, release
from logdoctor.report import Place, PlaceKind

CELL_SIGNS = ("notebook_sign__jupyter", "place_sign__colab_cell", "place_sign__databricks_cell")
SERVICE_SIGNS = {
    "notebook_sign__kaggle": "Kaggle",  # first, since Kaggle's image has Colab's package too
    "notebook_sign__colab": "Colab",
    "place_sign__colab_cell": "Colab",
    "place_sign__databricks_cell": "Databricks",
}
SLURM_OUTPUT = re.compile(r"(?:^|/)slurm-\d+(?:_\d+)?\.out$")
# Each place with the messages that show it, all of which the log must have. The first match wins.
CONTAINER_SIGNS: tuple[tuple[PlaceKind, str | None, tuple[str, ...]], ...] = (
    ("kubernetes", None, ("place_sign__pod",)),
    ("compose", None, ("place_sign__attaching", "place_sign__service_exited")),
    ("container", "docker", ("place_sign__docker",)),
    ("container", "podman", ("place_sign__podman",)),
    ("apptainer", None, ("place_sign__apptainer",)),
    ("apptainer", None, ("container_sign__apptainer",)),
)
HOSTED_SCRIPT_SIGNS = (
    ("Kaggle", ("place_sign__kaggle",)),
    ("Colab", ("place_sign__colab",)),
    ("Colab", ("place_sign__content", "place_sign__system_packages")),
)


def place_of(case: Case) -> Place | None:
    return next(_candidates(case), None)


def _candidates(case: Case) -> Iterator[Place]:
    """Yield the places that the evidence shows, from the innermost outwards.

    A kernel may run in a container that a batch script starts. A fix in its first cell reaches the
    job whatever is around it.
    """
    if source := _source(case, "place_sign__build"):
        yield Place(kind="image-build", source=source)
    watched = case.watch.place
    if watched and watched.kind == "notebook":
        yield watched
    yield from _kernel(case)
    if watched and watched.kind not in ("shell", "batch"):
        yield watched
    yield from _relayed(case)
    for kind, name, messages in CONTAINER_SIGNS:
        if source := _source(case, *messages):
            yield Place(kind=kind, name=name, source=source)
    if watched:
        yield watched
    yield from _script_in_notebook(case)
    yield from _batch_script(case)
    yield from _windows_shell(case)
    if case.is_preflight:
        yield Place(kind="shell", source="the command")


def _source(case: Case, *messages: str) -> str | None:
    """Return the line of the first message, if the log has every one of them."""
    found = [case.messages(message) for message in messages]
    return f"line {found[0][0].line}" if all(found) else None


def _kernel(case: Case) -> Iterator[Place]:
    hosted = _notebook_service(case)
    tracebacks = case.all(ev.Traceback)
    in_cells = [traceback for traceback in tracebacks if traceback.setting == "cell"]
    for event in (*in_cells, *case.messages(*CELL_SIGNS)):
        yield Place(kind="notebook", name=hosted, source=f"line {event.line}")
    if any(end.cells for end in case.all(ev.LogEnd)):
        ran_script = any(traceback.setting == "script" for traceback in tracebacks)
        kind: PlaceKind = "notebook-command" if ran_script else "notebook"
        yield Place(kind=kind, name=hosted, source="the file's format")


def _notebook_service(case: Case) -> str | None:
    for message, service in SERVICE_SIGNS.items():
        if case.messages(message):
            return service
    # These two kept the old names for cells with recent releases of a system-wide Python.
    has_old_cells = _source(case, "place_sign__old_cell", "place_sign__system_packages")
    python = release(case.stack.python)
    return "Colab or Kaggle" if has_old_cells and python and not below(python, "3.10") else None


def _relayed(case: Case) -> Iterator[Place]:
    """`kubectl logs --prefix` and AlphaFold's launcher put their own prefix on each line."""
    for event in case.events:
        if event.relay == "pod":
            yield Place(kind="kubernetes", source=f"line {event.line}")
        elif event.relay:
            yield Place(kind="scripted-image", name=event.relay, source=f"line {event.line}")


def _script_in_notebook(case: Case) -> Iterator[Place]:
    for name, messages in HOSTED_SCRIPT_SIGNS:
        if source := _source(case, *messages):
            yield Place(kind="notebook-command", name=name, source=source)


def _batch_script(case: Case) -> Iterator[Place]:
    if source := _source(case, "place_sign__batch"):
        yield Place(kind="batch", source=source)
    if any(SLURM_OUTPUT.search(end.source) for end in case.all(ev.LogEnd)):
        yield Place(kind="batch", source="the file's name")


def _windows_shell(case: Case) -> Iterator[Place]:
    if case.stack.system != "windows":
        return
    if source := _source(case, "place_sign__bat_file"):
        yield Place(kind="batch", name="cmd", source=source)
    for shell in ("powershell", "cmd"):
        if source := _source(case, f"place_sign__{shell}"):
            yield Place(kind="shell", name=shell, source=source)
    yield Place(kind="windows", source=case.stack.sources["system"])
