"""Parse a submitted form into a job, and list the examples that the form offers.

The server stores nothing, and a browser does not let a page fill in a file field. So each file is
"kept" in the response, packed into the value of a checkbox, and returns with the next request.
"""

from __future__ import annotations

import base64
import gzip
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from logdoctor.output.shells import AUTO, SHELL_CHOICES
from logdoctor.phrases import printable
from logdoctor.sources import PASTED, natural_order
from logdoctor.web.errors import FieldName, RequestError, too_large
from logdoctor.web.questions import QUESTIONS
from logdoctor.web.requests import MAX_FORM_BYTES, FormPart, decompress
from logdoctor.web.submission import Job
from logdoctor.web.uploads import Upload

EXAMPLE_FOLDER = Path(__file__).with_name("examples")
TEXT_BOXES: dict[str, FieldName] = {"log": "log", "gpu": "gpu", "answer": "answer"}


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
    """The contents of the form, as the user sent them."""

    log: bytes = b""
    gpu: bytes = b""
    files: list[Upload] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a folder's hidden and binary files
    example: str | None = None
    shell: str = AUTO
    redact: bool = False
    wants_download: bool = False
    uses_javascript: bool = False  # if so, the script moves kept files out of the document
    error: RequestError | None = None  # for the first invalid part; the valid parts are still here

    def __post_init__(self) -> None:
        if self.shell not in SHELL_CHOICES:
            self.shell = AUTO
        if self.example not in EXAMPLES:
            self.example = None

    def to_job(self) -> Job:
        """Return the job to diagnose, or raise the form's error."""
        if self.error:
            raise self.error
        pasted = [Upload(PASTED, self.log, "log")] if self.log.strip() else []
        example = None
        if self.example:
            path = EXAMPLE_FOLDER / f"{self.example}.log"
            example = Upload(path.name, path.read_bytes())
        return Job(
            files=[*pasted, *self.files],
            gpu=self.gpu,
            redact=self.redact,
            example=example,
            wants_masked_copy=not (self.uses_javascript or self.wants_download),
            skipped=self.skipped,
        )


def parse_form(parts: Sequence[FormPart]) -> Form:
    values = {part.name: bytes(part.data) for part in parts if not part.filename}
    form = Form(
        example=values.get("example", b"").decode(errors="replace"),
        shell=values.get("shell", b"").decode(errors="replace"),
        redact="redact" in values,
        wants_download="download" in values,
        uses_javascript="scripted" in values,
        skipped=[printable(part.filename) for part in parts if part.is_skipped],
    )
    texts: dict[str, bytes] = {}
    kept_files, new_files = [], []
    bytes_left = MAX_FORM_BYTES
    for part in parts:
        try:
            # The page's script sends only the start of a file that is too large.
            if part.is_too_large or part.name == "start_of_file":
                raise too_large(printable(part.filename), TEXT_BOXES.get(part.name, "file"))
            if part.name in ("kept", "kept_log", "kept_gpu"):
                name, data = _unpack(bytes(part.data), bytes_left)
                bytes_left -= len(data)
                if part.name == "kept":
                    kept_files.append(Upload(printable(name), data))
                else:
                    texts.setdefault(part.name.removeprefix("kept_"), data)
            elif part.name == "file" and (part.filename or part.data):
                new_files.append(Upload(printable(part.filename) or "upload", bytes(part.data)))
            elif part.name in TEXT_BOXES and part.data.strip():
                texts[part.name] = bytes(part.data)  # new text replaces the kept text
        except RequestError as error:
            form.error = form.error or error
    question = QUESTIONS.get(values.get("question", b"").decode(errors="replace"))
    if question and "answer" in texts:
        new_files.append(Upload(question.answer_name, texts["answer"], "answer"))
    form.log, form.gpu = texts.get("log", b""), texts.get("gpu", b"")
    form.files = _deduplicate([*kept_files, *new_files])
    return form


def pack(name: str, data: bytes) -> str:
    """Encode a file as the value of the checkbox that keeps it."""
    compressed = gzip.compress(name.encode() + b"\0" + data, compresslevel=1, mtime=0)
    return base64.b64encode(compressed).decode()


def _unpack(packed: bytes, max_bytes: int) -> tuple[str, bytes]:
    try:
        name, data = decompress(base64.b64decode(packed), max_bytes).split(b"\0", 1)
        return name.decode(), data
    except ValueError as error:
        message = "A file that the page kept is damaged. Choose it again."
        raise RequestError(message, "file") from error


def _deduplicate(files: Iterable[Upload]) -> list[Upload]:
    """Drop exact copies, and number different files that share a name: `log`, `log (2)`."""
    by_name = {PASTED: Upload(PASTED, b"", "log")}  # reserves the name of the pasted log
    for file in files:
        names = itertools.chain([file.name], (f"{file.name} ({n})" for n in itertools.count(2)))
        name = next(name for name in names if by_name.get(name, file).data == file.data)
        by_name.setdefault(name, replace(file, name=name))
    del by_name[PASTED]
    return sorted(by_name.values(), key=lambda file: natural_order(file.name))
