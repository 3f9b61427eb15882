"""Apply a submitted form to its job, and list the examples that the form offers.

A job is a list of inputs. The server stores nothing, so each page keeps its inputs, packed into
hidden fields, and they return with the next request. That request's `action` says what to change.
"""

from __future__ import annotations

import base64
import gzip
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from logdoctor.output.shells import AUTO, SHELL_CHOICES
from logdoctor.phrases import printable
from logdoctor.sources import PASTED
from logdoctor.web.errors import FIELD_NAMES, FieldName, RequestError, too_large
from logdoctor.web.input_list import MAX_EDITABLE_BYTES, Editor
from logdoctor.web.machine_state import GPU_STATE_NAME, is_snapshot
from logdoctor.web.questions import QUESTIONS
from logdoctor.web.requests import MAX_FORM_BYTES, FormPart, decompress
from logdoctor.web.submission import Job
from logdoctor.web.uploads import Upload

EXAMPLE_FOLDER = Path(__file__).with_name("examples")
TEXT_BOXES: dict[str, FieldName] = {"log": "log", "gpu": "gpu", "answer": "answer"}
LATER_PASTE_NAME = "pasted text"
OPTIONS = ("shell", "redact", "scripted")  # the fields that outlast a job
# The other actions are `show`, `list` (which shows no result), `download`, `edit N`, `save`,
# `cancel`, `remove N` and `restart`.
ACTIONS_THAT_ADD_TEXT = ("diagnose", "new")
ACTIONS_THAT_CLOSE_EDITOR = ("diagnose", "new", "save", "cancel")


@dataclass(frozen=True)
class Example:
    title: str
    is_recorded: bool  # on an H100, with the failure caused on purpose; the others are written


EXAMPLES = {
    "out-of-memory": Example("Out of memory", is_recorded=True),
    "fragmented": Example("Memory in pieces", is_recorded=True),
    "busy": Example("JAX cannot start", is_recorded=True),
    "torchrun": Example("torchrun fails", is_recorded=True),
    "cublas": Example("cuBLAS will not start", is_recorded=False),
    "ranks": Example("One rank of eight fails", is_recorded=False),
}


@dataclass
class Form:
    """A request from the page: the job that it asks for, and how to show it."""

    job: Job
    kept: list[Upload] = field(default_factory=list)  # the job's inputs before this request
    shell: str = AUTO
    wants_download: bool = False
    errors: list[RequestError] = field(default_factory=list)  # about parts that were left out
    editor_before: Editor | None = None

    def without_changes(self) -> Job:
        """Return the job as it was, with any new text back in its box."""
        added = [upload for upload in self.job.inputs if upload not in self.kept]
        texts: dict[FieldName, str] = {
            upload.field: upload.text
            for upload in added
            if upload.field != "file" and len(upload.data) <= MAX_EDITABLE_BYTES
        }
        unsent = {**self.job.unsent, **texts}
        return replace(self.job, inputs=self.kept, unsent=unsent, editor=self.editor_before)


def parse_form(parts: Sequence[FormPart]) -> Form:
    values = {part.name: part.data.decode(errors="replace") for part in parts if _is_text(part)}
    action, _, argument = values.get("action", "diagnose").partition(" ")
    example = values.get("example", "")
    if action == "restart" or example in EXAMPLES:
        parts, values = [], {name: values[name] for name in OPTIONS if name in values}
    errors: list[RequestError] = []
    kept = _kept_inputs(parts, errors)
    skipped = [] if action == "new" else values.get("skipped", "").splitlines()
    inputs = _after_action(action, argument, kept, values)

    texts = {box: values[box] for box in TEXT_BOXES.values() if values.get(box, "").strip()}
    if action in ACTIONS_THAT_ADD_TEXT:
        inputs += _pasted_inputs(texts, values.get("question", ""), inputs)
        texts = {}
    inputs += _uploaded_inputs(parts, errors)
    inputs = [example_input(example)] if example in EXAMPLES else _deduplicate(inputs)
    skipped += [printable(part.filename) for part in parts if part.is_skipped]

    editor_before = _editor(values.get("editing", ""), kept, values.get("edited"))
    editor = None if action in ACTIONS_THAT_CLOSE_EDITOR else editor_before
    if action == "edit":
        editor = _editor(argument, kept)

    wants_download = action == "download" or "download" in values
    job = Job(
        inputs=inputs,
        redact="redact" in values,
        skipped=list(dict.fromkeys(skipped)),
        unsent=texts,
        editor=editor,
        wants_result=action != "list",
        requires_log=action in ACTIONS_THAT_ADD_TEXT or wants_download,
        # The page's script moves the inputs out of the document, so it can be given the originals.
        keeps_originals="scripted" in values or wants_download,
    )
    return Form(job, kept, _shell(values), wants_download, errors, editor_before)


def parse_query(query: Mapping[str, str]) -> Form:
    """Return the form for a link, which can only choose an example and the options."""
    example = query.get("example", "")
    inputs = [example_input(example)] if example in EXAMPLES else []
    job = Job(inputs, redact="redact" in query, requires_log=False)
    return Form(job, shell=_shell(query))


def example_input(name: str) -> Upload:
    path = EXAMPLE_FOLDER / f"{name}.log"
    return Upload(path.name, path.read_bytes())


def pack(upload: Upload) -> str:
    """Encode an input as the value of the hidden field that keeps it."""
    content = b"\0".join([upload.field.encode(), upload.name.encode(), upload.data])
    return base64.b64encode(gzip.compress(content, compresslevel=1, mtime=0)).decode()


def _unpack(packed: bytes, max_bytes: int) -> Upload:
    try:
        origin, name, data = decompress(base64.b64decode(packed), max_bytes).split(b"\0", 2)
        return Upload(printable(name.decode()), data, FIELD_NAMES[origin.decode()])
    except (ValueError, KeyError) as error:
        message = "An input that the page kept is damaged. Add it again."
        raise RequestError(message, "file") from error


def _is_text(part: FormPart) -> bool:
    return not part.filename and part.name not in ("kept", "file")


def _shell(values: Mapping[str, str]) -> str:
    shell = values.get("shell", AUTO)
    return shell if shell in SHELL_CHOICES else AUTO


def _index(text: str, inputs: Sequence[Upload]) -> int | None:
    """Return the position that a field names, or None if no input has it."""
    return {str(index): index for index in range(len(inputs))}.get(text)


def _editor(position: str, inputs: Sequence[Upload], draft: str | None = None) -> Editor | None:
    index = _index(position, inputs)
    if index is None:
        return None
    # Masked copies may share a name, so use the name that the input is about to get.
    return Editor(_deduplicate(inputs[: index + 1])[-1], draft)


def _after_action(
    action: str, argument: str, kept: Sequence[Upload], values: Mapping[str, str]
) -> list[Upload]:
    """Return the earlier inputs, after any edit or removal."""
    inputs = [] if action == "new" else list(kept)
    removed, edited = _index(argument, kept), _index(values.get("editing", ""), kept)
    if action == "remove" and removed is not None:
        del inputs[removed]
    elif action in ("diagnose", "save") and edited is not None and "edited" in values:
        text = values["edited"].encode()
        if text.strip():
            inputs[edited] = _with_text(kept[edited], text)
        else:
            del inputs[edited]
    return inputs


def _with_text(upload: Upload, text: bytes) -> Upload:
    # A refused file is dropped. An edited snapshot with a typo must return to a box instead.
    is_snapshot_file = upload.field == "file" and is_snapshot(text)
    return Upload(upload.name, text, "gpu" if is_snapshot_file else upload.field)


def _kept_inputs(parts: Iterable[FormPart], errors: list[RequestError]) -> list[Upload]:
    inputs: list[Upload] = []
    bytes_left = MAX_FORM_BYTES
    for part in parts:
        if part.name == "kept" and not part.is_too_large:
            try:
                inputs.append(_unpack(bytes(part.data), bytes_left))
                bytes_left -= len(inputs[-1].data)
            except RequestError as error:
                errors.append(error)
    return inputs


def _pasted_inputs(
    texts: Mapping[FieldName, str], question: str, earlier: Sequence[Upload]
) -> list[Upload]:
    names = {
        "log": LATER_PASTE_NAME if earlier else PASTED,
        "gpu": GPU_STATE_NAME,
        "answer": QUESTIONS[question].answer_name if question in QUESTIONS else LATER_PASTE_NAME,
    }
    return [Upload(names[box], text.encode(), box) for box, text in texts.items()]


def _uploaded_inputs(parts: Iterable[FormPart], errors: list[RequestError]) -> list[Upload]:
    inputs = []
    for part in parts:
        name = printable(part.filename)
        # The page's script sends only the start of a file that is too large.
        if part.is_too_large or part.name == "start_of_file":
            errors.append(too_large(name, TEXT_BOXES.get(part.name, "file")))
        elif part.name == "file" and (part.filename or part.data):
            inputs.append(Upload(name or "upload", bytes(part.data)))
        elif part.name in TEXT_BOXES and part.filename:  # as in `curl -F log=@train.log`
            inputs.append(Upload(name, bytes(part.data), TEXT_BOXES[part.name]))
    return inputs


def _deduplicate(inputs: Iterable[Upload]) -> list[Upload]:
    """Move a repeated input to the end, and number different inputs that share a name."""
    by_name: dict[str, Upload] = {}
    names_of_pastes: dict[bytes, str] = {}
    for upload in inputs:
        # Files are copies only if their names are equal too, since ranks may print the same text.
        # So are answers, whose names say which question they answer.
        if upload.field in ("log", "gpu"):
            name = names_of_pastes.get(upload.data) or _free_name(upload, by_name)
            names_of_pastes[upload.data] = name
        else:
            name = _free_name(upload, by_name)
        earlier_copy = by_name.pop(name, None)
        by_name[name] = earlier_copy or replace(upload, name=name)
    return list(by_name.values())


def _free_name(upload: Upload, by_name: Mapping[str, Upload]) -> str:
    """Return the upload's name, numbered if an input with other content already has it."""
    name, number = upload.name, 1
    while name in by_name and by_name[name].data != upload.data:
        number += 1
        name = f"{upload.name} ({number})"
    return name
