"""Build the rows of the page's list of inputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from logdoctor.web.inputs import Input
from logdoctor.web.machine_state import is_snapshot
from logdoctor.web.uploads import LogFile, Upload

MAX_EDITABLE_BYTES = 1_000_000  # a text box that holds more is slow to open and to type in


@dataclass(frozen=True)
class Row:
    """One input, as the page lists it."""

    upload: Upload  # what the page keeps for the next request
    label: str
    description: str
    is_editable: bool
    editor_text: str | None = None  # set only for the input that is being edited


def list_inputs(
    inputs: Sequence[Input], replaced: Sequence[LogFile], editing: int | None
) -> list[Row]:
    """`replaced` holds the files whose GPU state a later input replaced."""
    rows = []
    for index, entry in enumerate(inputs):
        text = _editable_text(entry)
        description = _describe(entry, replaced)
        editor_text = text if index == editing else None
        rows.append(
            Row(entry.upload, entry.upload.name, description, text is not None, editor_text)
        )
    return rows


def list_masked_inputs(
    rows: Sequence[Row],
    inputs: Sequence[Input],
    masked_copy: Callable[[LogFile], Upload],
    mask: Callable[[str], str],
    keeps_originals: bool,
) -> list[Row]:
    """Mask what the rows show and, unless `keeps_originals`, what they keep."""
    masked = []
    for row, entry in zip(rows, inputs, strict=True):
        files = [scanned.file for scanned in entry.files]
        editor_text = None if row.editor_text is None else masked_copy(files[0]).text
        shown = replace(row, label=mask(row.label), editor_text=editor_text)
        if keeps_originals:
            masked.append(shown)
        else:  # an archive becomes one row for each of its files
            for copy in map(masked_copy, files):
                masked.append(
                    replace(shown, upload=copy, label=copy.name, description="masked copy")
                )
    return masked


def _editable_text(entry: Input) -> str | None:
    """Return None for an archive or a large file."""
    if [scanned.file.name for scanned in entry.files] != [entry.upload.name]:
        return None
    file = entry.files[0].file
    if max(len(file.data), len(file.text)) > MAX_EDITABLE_BYTES:
        return None
    is_plain_text = b"\0" not in file.data and "\N{REPLACEMENT CHARACTER}" not in entry.upload.text
    return entry.upload.text if is_plain_text else file.text.decode(errors="replace")


def _describe(entry: Input, replaced: Sequence[LogFile]) -> str:
    if len(entry.files) != 1:
        return f"{len(entry.files):,} files" if entry.files else "not read"
    (scanned,) = entry.files
    if is_snapshot(scanned.file.text):
        return "snapshot"
    if scanned.is_state:
        return "older GPU state, not used" if scanned.file in replaced else "GPU state"
    text = scanned.file.text.rstrip()
    count = text.count(b"\n") + 1
    return f"{count:,} line{'s' if count > 1 else ''}" if text else "empty"
