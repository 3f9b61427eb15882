"""Read request bodies and forms into memory, up to a size limit. Nothing is written to disk."""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from python_multipart import MultipartParser
from python_multipart.multipart import parse_options_header

from logdoctor.input.compression import Decompressor
from logdoctor.input.stream import HEAD_BYTES
from logdoctor.web.errors import MAX_FILES, MAX_JOB_BYTES, RequestError, too_large, too_many_files
from logdoctor.web.uploads import is_skipped_in_folder

# More than a job's text, since an archive may also hold files that are not logs.
MAX_FORM_BYTES = MAX_JOB_BYTES * 3 // 2
# A form is read to its end even if one file is too large, so that its other fields are not lost.
MAX_READ_BYTES = 20 * MAX_JOB_BYTES
MAX_PARTS = MAX_FILES + 16  # the files, and the form's other fields


@dataclass
class FormPart:
    """One field or file of a form."""

    name: str = ""
    filename: str = ""
    data: bytearray = field(default_factory=bytearray)
    is_too_large: bool = False  # if so, its data was discarded
    is_skipped: bool = False  # a hidden or binary file in a folder; only `filename` is set

    @property
    def size(self) -> int:
        """Base64 is not counted, so that a file which fitted in one request fits in the next."""
        return len(self.data) * 3 // 4 if self.name == "kept" else len(self.data)


async def read_body(request: Request) -> bytes:
    """Return the body, decompressed if the request has a Content-Encoding."""
    body = b"".join([chunk async for chunk in _read_chunks(request, MAX_JOB_BYTES)])
    if not _is_compressed(request):
        return body
    if Decompressor.detect(body) is None:
        raise RequestError("The Content-Encoding must be gzip or zstd.")
    return await run_in_threadpool(decompress, body, MAX_JOB_BYTES)


async def read_form(request: Request) -> list[FormPart]:
    """Return the parts of a multipart or URL-encoded form."""
    content_type, parameters = parse_options_header(request.headers.get("content-type", ""))
    try:
        if content_type != b"multipart/form-data":
            return await run_in_threadpool(_parse_url_encoded, await read_body(request))
        reader = _MultipartReader(parameters.get(b"boundary", b""))
        if _is_compressed(request):
            await run_in_threadpool(reader.write, await read_body(request))
        else:
            async for chunk in _read_chunks(request, MAX_READ_BYTES):
                await run_in_threadpool(reader.write, chunk)
    except ValueError as error:
        raise RequestError("The form could not be read.") from error
    return [*reader.parts, *reader.skipped]


def decompress(data: bytes, max_bytes: int) -> bytes:
    """Decompress data in any supported format. Data that is not compressed gives b""."""
    decompressor = Decompressor.detect(data)
    if decompressor is None:
        return b""
    result = bytearray()
    for piece in decompressor.feed(data):
        result += piece
        if len(result) > max_bytes:
            raise too_large()
    return bytes(result)


async def _read_chunks(request: Request, max_bytes: int) -> AsyncIterator[bytes]:
    content_length = request.headers.get("content-length", "")
    if content_length.isdecimal() and int(content_length) > max_bytes:
        raise too_large()
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > max_bytes:
            raise too_large()
        yield chunk


def _is_compressed(request: Request) -> bool:
    return request.headers.get("content-encoding", "identity") != "identity"


def _parse_url_encoded(body: bytes) -> list[FormPart]:
    # Latin-1 maps each byte to one character, so the values keep their original bytes.
    pairs = parse_qsl(body.decode("latin-1"), encoding="latin-1", max_num_fields=MAX_PARTS)
    return [FormPart(name, data=bytearray(value, "latin-1")) for name, value in pairs]


class _MultipartReader:
    """Collects the parts of a form, and discards the data of skipped and oversized files.

    The library's own form reader cannot discard a file: it keeps each in memory or on disk.
    """

    def __init__(self, boundary: bytes) -> None:
        self.parts: list[FormPart] = []
        self.skipped: list[FormPart] = []
        self._part = FormPart()
        self._header = b""
        self._bytes_left = MAX_FORM_BYTES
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
            filename = options.get(b"filename", b"").decode(errors="replace")
            self._part.filename = filename.replace("%22", '"')  # browsers escape quotes so

    def _add_data(self, data: bytes, start: int, end: int) -> None:
        part = self._part
        if part.is_skipped or part.is_too_large:
            return
        previous_size = len(part.data)
        part.data += data[start:end]
        # Tell text from binary as soon as enough has arrived.
        if previous_size < HEAD_BYTES <= len(part.data):
            part.is_skipped = is_skipped_in_folder(part.filename, bytes(part.data[:HEAD_BYTES]))
        max_bytes = min(self._bytes_left, MAX_JOB_BYTES) if part.filename else self._bytes_left
        if part.size > max_bytes:
            part.is_too_large = True
            part.data.clear()

    def _end_part(self) -> None:
        part, self._part = self._part, FormPart()
        if part.is_skipped or is_skipped_in_folder(part.filename, bytes(part.data[:HEAD_BYTES])):
            self.skipped.append(FormPart(filename=part.filename, is_skipped=True))
        else:
            self.parts.append(part)
            self._bytes_left -= part.size
        if len(self.parts) > MAX_PARTS:
            raise too_many_files()
