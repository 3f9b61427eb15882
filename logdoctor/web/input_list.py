"""Build the rows of the page's list of inputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from logdoctor.web.inputs import Input
from logdoctor.web.machine_state import is_snapshot
from logdoctor.web.uploads import LogFile, Upload

MAX_EDITABLE_BYTES = 1_000_000  # a text box that holds more is slow to open and to type in


@dataclass(frozen=True)
class Editor:
    """The input that is open in the editor."""

    upload: Upload
    draft: str | None = None  # the text that was in the editor, and is not saved yet


@dataclass(frozen=True)
class Row:
    """One input, as the page lists it."""

    upload: Upload  # what the page keeps for the next request
    label: str
    description: str
    is_editable: bool
    editor_text: str | None = None  # set only for the input that is being edited
    has_draft: bool = False  # if so, `editor_text` is not the input's own


def list_inputs(
    inputs: Sequence[Input], replaced: Sequence[LogFile], editor: Editor | None
) -> list[Row]:
    """`replaced` holds the files whose GPU state a later input replaced."""
    rows = []
    for entry in inputs:
        text = _editable_text(entry)
        description = _describe(entry, replaced)
        row = Row(entry.upload, entry.upload.name, description, is_editable=text is not None)
        if editor and editor.upload == entry.upload:
            is_changed = editor.draft is not None and not _has_same_lines(editor.draft, text or "")
            row = replace(
                row, editor_text=editor.draft if is_changed else text, has_draft=is_changed
            )
        rows.append(row)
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
        editor_text = row.editor_text
        if editor_text is not None:
            editor_text = mask(editor_text) if row.has_draft else masked_copy(files[0]).text
        shown = replace(row, label=mask(row.label), editor_text=editor_text)
        if keeps_originals:
            masked.append(shown)
        else:  # an archive becomes one row for each of its files
            for copy in map(masked_copy, files):
                masked.append(
                    replace(shown, upload=copy, label=copy.name, description="masked copy")
                )
    return masked


def _has_same_lines(draft: str, text: str) -> bool:
    """A browser sends a text box with its own line endings."""
    return draft.splitlines() == text.splitlines()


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
