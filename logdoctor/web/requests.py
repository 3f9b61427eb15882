"""Reading request bodies into memory, up to a limit. Nothing is spooled to disk.

The body of `POST /api/v1/diagnose`.
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError
from python_multipart import MultipartParser
from python_multipart.multipart import parse_options_header

from logdoctor.input.compression import Decompressor
from logdoctor.input.stream import HEAD
from logdoctor.phrases import printable
from logdoctor.sources import PASTED
from logdoctor.web.errors import LARGEST_JOB, MOST_FILES, Refusal, too_large, too_many_files
from logdoctor.web.submission import Job
from logdoctor.web.uploads import Upload, is_clutter

LARGEST_FORM = LARGEST_JOB * 3 // 2  # kept files come back as base64, which is a third larger
# A form is read to its end even if a file is too large, to give the other fields back.
LONGEST_READ = 20 * LARGEST_JOB
MOST_PARTS = MOST_FILES + 16  # and the form's own fields


@dataclass
class Part:
    name: str = ""
    filename: str = ""
    data: bytearray = field(default_factory=bytearray)
    is_too_large: bool = False  # and so its data was let go
    is_skipped: bool = False  # a folder's hidden or binary file, of which only the name is kept


async def _chunks(request: Request, most: int) -> AsyncIterator[bytes]:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most:
        raise too_large()
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > most:
            raise too_large()
        yield chunk


def _is_encoded(request: Request) -> bool:
    return request.headers.get("content-encoding", "identity") != "identity"


async def read_body(request: Request) -> bytes:
    body = b"".join([chunk async for chunk in _chunks(request, LARGEST_JOB)])
    if not _is_encoded(request):
        return body
    if Decompressor.detect(body) is None:
        raise Refusal("The Content-Encoding must be gzip or zstd.")
    return await run_in_threadpool(decompressed, body, LARGEST_JOB)


def decompressed(data: bytes, most: int) -> bytes:
    archive, unpacked = Decompressor.detect(data), bytearray()
    for piece in archive.feed(data) if archive else ():
        unpacked += piece
        if len(unpacked) > most:
            raise too_large()
    return bytes(unpacked)


async def read_form(request: Request) -> list[Part]:
    kind, parameters = parse_options_header(request.headers.get("content-type", ""))
    try:
        if kind != b"multipart/form-data":
            return await run_in_threadpool(_url_encoded, await read_body(request))
        reader = _MultipartReader(parameters.get(b"boundary", b""))
        if _is_encoded(request):
            await run_in_threadpool(reader.write, await read_body(request))
        else:
            async for chunk in _chunks(request, LONGEST_READ):
                await run_in_threadpool(reader.write, chunk)
    except ValueError as error:
        raise Refusal("The form could not be read.") from error
    return [*reader.parts, *reader.skipped]


def _url_encoded(body: bytes) -> list[Part]:
    pairs = parse_qsl(body.decode("latin-1"), encoding="latin-1", max_num_fields=MOST_PARTS)
    return [Part(name, data=bytearray(value, "latin-1")) for name, value in pairs]


class _MultipartReader:
    """The library's own form reader can only keep a file or spool it, and never pass one by."""

    def __init__(self, boundary: bytes) -> None:
        self.parts: list[Part] = []
        self.skipped: list[Part] = []
        self._part = Part()
        self._header = b""
        self._is_clutter = False
        self._room = LARGEST_FORM
        self.write = MultipartParser(
            boundary,
            {
                "on_header_field": self._add_to_header,
                "on_header_value": self._add_to_header,
                "on_header_end": self._end_header,
                "on_part_data": self._add_data,
                "on_part_end": self._end_part,
            },
        ).write

    def _add_to_header(self, data: bytes, start: int, end: int) -> None:
        self._header += data[start:end]

    def _end_header(self) -> None:
        header, self._header = self._header, b""
        if header.lower().startswith(b"content-disposition"):
            _, options = parse_options_header(header)
            self._part.name = options.get(b"name", b"").decode(errors="replace")
            self._part.filename = options.get(b"filename", b"").decode(errors="replace")

    def _add_data(self, data: bytes, start: int, end: int) -> None:
        part, before = self._part, len(self._part.data)
        if self._is_clutter or part.is_too_large:
            return
        part.data += data[start:end]
        if before < HEAD <= len(part.data):
            self._is_clutter = is_clutter(part.filename, bytes(part.data[:HEAD]))
        if len(part.data) > (min(self._room, LARGEST_JOB) if part.filename else self._room):
            part.is_too_large = True
            part.data.clear()

    def _end_part(self) -> None:
        part = self._part
        if self._is_clutter or is_clutter(part.filename, bytes(part.data[:HEAD])):
            self.skipped.append(Part(filename=part.filename, is_skipped=True))
        else:
            self.parts.append(part)
            self._room -= len(part.data)
        if len(self.parts) > MOST_PARTS:
            raise too_many_files()
        self._part, self._is_clutter = Part(), False


SHAPE = (
    'The body must be JSON, either {"log": "..."} or {"files": [{"name": "...", "log": "..."}]}.'
)


class NamedLog(BaseModel):
    name: str = Field(min_length=1, description="Its path, which may tell its rank and host.")
    log: str = Field(description="The text of the log.")


class DiagnoseRequest(BaseModel):
    log: str | None = Field(None, description="The text of the log.")
    files: list[NamedLog] = Field([], description="In place of `log`: the logs of one job.")
    gpu: str = Field("", description="The text of a snapshot, or of nvidia-smi's output.")
    redact: bool = Field(False, description="Mask tokens, user names, hosts and addresses.")


class Problem(BaseModel):
    detail: str


def _schema() -> dict[str, Any]:
    schema = DiagnoseRequest.model_json_schema()
    # In place, since a reference would be looked up from the root of the OpenAPI document.
    schema["properties"]["files"]["items"] = schema.pop("$defs")["NamedLog"]
    return schema | {"oneOf": [{"required": ["log"]}, {"required": ["files"]}]}


REQUEST_BODY = {"required": True, "content": {"application/json": {"schema": _schema()}}}


def job_from(body: bytes) -> Job:
    try:
        asked = DiagnoseRequest.model_validate_json(body)
    except ValidationError as error:
        raise Refusal(SHAPE) from error
    if (asked.log is not None) == bool(asked.files):
        raise Refusal(SHAPE)
    files = [Upload(printable(each.name), each.log.encode()) for each in asked.files]
    if len({each.name for each in files}) < len(files):
        raise Refusal("Two files have the same name. Give each its folder too.")
    if asked.log is not None:
        files = [Upload(PASTED, asked.log.encode(), "log")]
    return Job(files, asked.gpu.encode(), asked.redact)
