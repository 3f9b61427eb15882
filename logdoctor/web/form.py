"""What the form holds, as it was sent.

The examples that the form offers.

Files travel in the page from one request to the next, since the server stores nothing.

A browser will not fill a file field again, so each comes back as the value of a checkbox.
"""

from __future__ import annotations

import base64
import gzip
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from logdoctor.output.shells import SHELLS
from logdoctor.phrases import printable
from logdoctor.sources import PASTED, natural_order
from logdoctor.web.errors import FieldName, Refusal, too_large
from logdoctor.web.questions import QUESTIONS
from logdoctor.web.requests import LARGEST_FORM, Part, decompressed
from logdoctor.web.submission import Job
from logdoctor.web.uploads import Upload

EXAMPLE_FOLDER = Path(__file__).with_name("examples")


class Example(NamedTuple):
    title: str
    is_recorded: bool  # on an H100, with the fault provoked on purpose; the others are written


EXAMPLES = {
    "out-of-memory": Example("Out of memory", True),
    "fragmented": Example("Memory in pieces", True),
    "busy": Example("JAX cannot start", True),
    "torchrun": Example("torchrun fails", True),
    "cublas": Example("cuBLAS will not start", False),
    "ranks": Example("One rank of eight fails", False),
}


FASTEST = 1


def pack(name: str, data: bytes) -> str:
    return base64.b64encode(gzip.compress(name.encode() + b"\0" + data, FASTEST, mtime=0)).decode()


def unpack(packed: bytes, most: int) -> tuple[str, bytes]:
    try:
        name, separator, data = decompressed(base64.b64decode(packed), most).partition(b"\0")
        if not separator:
            raise ValueError("no name")
        return name.decode(), data
    except ValueError as error:
        raise Refusal("A file that the page kept is damaged. Choose it again.", "file") from error


BOXES: dict[str, FieldName] = {"log": "log", "gpu": "gpu", "answer": "answer"}


@dataclass
class Form:
    log: bytes = b""
    gpu: bytes = b""
    files: list[Upload] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    example: str | None = None
    shell: str = "sh"
    redact: bool = False
    wants_download: bool = False
    is_scripted: bool = False  # the page's script keeps what was sent out of the document
    fault: Refusal | None = None  # a part that could not be taken; the others were

    def __post_init__(self) -> None:
        self.shell = self.shell if self.shell in SHELLS else "sh"
        self.example = self.example if self.example in EXAMPLES else None

    def job(self) -> Job:
        if self.fault:
            raise self.fault
        files = [Upload(PASTED, self.log, "log")] * bool(self.log.strip()) + self.files
        example = None
        if self.example:
            name = f"{self.example}.log"
            example = Upload(name, (EXAMPLE_FOLDER / name).read_bytes())
        wants_masked_copy = not (self.is_scripted or self.wants_download)
        return Job(files, self.gpu, self.redact, example, wants_masked_copy, self.skipped)


def form_from(parts: Sequence[Part]) -> Form:
    values = {part.name: bytes(part.data) for part in parts if not part.filename}
    form = Form(
        example=values.get("example", b"").decode(errors="replace"),
        shell=values.get("shell", b"").decode(errors="replace"),
        redact="redact" in values,
        wants_download="download" in values,
        is_scripted="scripted" in values,
        skipped=[printable(part.filename) for part in parts if part.is_skipped],
    )
    boxes: dict[str, bytes] = {}
    kept, chosen = [], []
    room = LARGEST_FORM
    for part in parts:
        try:
            # Of a file that is too large, the page's script sends only the start.
            if part.is_too_large or part.name == "start_of_file":
                raise too_large(printable(part.filename), BOXES.get(part.name, "file"))
            if part.name in ("kept", "kept_log", "kept_gpu"):
                name, data = unpack(bytes(part.data), room)
                room -= len(data)
                if part.name == "kept":
                    kept.append(Upload(printable(name), data))
                else:
                    boxes.setdefault(part.name.removeprefix("kept_"), data)
            elif part.name == "file" and (part.filename or part.data):
                chosen.append(Upload(printable(part.filename) or "upload", bytes(part.data)))
            elif part.name in BOXES and part.data.strip():
                boxes[part.name] = bytes(part.data)  # it replaces what was kept out of sight
        except Refusal as refusal:
            form.fault = form.fault or refusal
    question = QUESTIONS.get(values.get("question", b"").decode(errors="replace"))
    if question and "answer" in boxes:
        chosen.append(Upload(question.answer_name, boxes["answer"], "answer"))
    form.log, form.gpu = boxes.get("log", b""), boxes.get("gpu", b"")
    form.files = _each_once([*kept, *chosen])
    return form


def _each_once(files: Iterable[Upload]) -> list[Upload]:
    """A file that is sent twice counts once. Another of the same name is numbered."""
    by_name = {PASTED: Upload(PASTED, b"", "log")}
    for file in files:
        names = itertools.chain([file.name], (f"{file.name} ({n})" for n in itertools.count(2)))
        name = next(each for each in names if by_name.get(each, file).data == file.data)
        by_name.setdefault(name, file._replace(name=name))
    del by_name[PASTED]
    return sorted(by_name.values(), key=lambda file: natural_order(file.name))
