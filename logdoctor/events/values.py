"""Convert the text that a grammar captured to typed values: sizes, statuses, names and times."""

from __future__ import annotations

import contextlib
import functools
import re
from datetime import datetime, timezone
from typing import Annotated

from pydantic import BeforeValidator

from logdoctor.resources import resource_folder

SIZE = re.compile(r"(-?[\d.]+) ?([KMGTPE]?)", re.IGNORECASE)
UNITS = ("", "K", "M", "G", "T", "P", "E")

FULL_TIMESTAMP = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d+))?(Z|[+-]\d\d:?\d\d)?"
)
YEARLESS_TIMESTAMP = re.compile(r"(\d?\d)(\d\d) (\d\d:\d\d:\d\d)(?:\.(\d+))?")
UNIX_TIMESTAMP = re.compile(r"0000 00:00:(\d+\.\d+)")


def parse_size(text: object) -> object:
    """Convert text such as `1.5GiB` to bytes. In these logs `GB` and `G` are binary units too."""
    if not isinstance(text, str) or not (size := SIZE.match(text.replace(",", ""))):
        return text
    if size[1].lstrip("-").isdigit():
        return int(size[1]) << 10 * UNITS.index(size[2].upper())
    return round(float(size[1][:30]) * 1024 ** UNITS.index(size[2].upper()))


def _normalize(text: str) -> str:
    return "".join(text.split()).lower()


@functools.cache
def _table(name: str) -> list[list[str]]:
    rows = (resource_folder("grammars") / name).read_text(encoding="utf-8").splitlines()
    return [row.split("\t") for row in rows if not row.startswith("#")]


@functools.cache
def _cuda_spellings() -> list[tuple[str, str]]:
    spellings = [
        (_normalize(spelling), name)
        for _, name, *others in _table("cuda_errors.tsv")
        for spelling in (f"CUDA_ERROR_{name}", *others)
    ]
    return sorted(spellings, key=lambda pair: -len(pair[0]))


@functools.lru_cache(maxsize=512)
def cuda_status(text: str, number: str) -> str | None:
    """Return the driver's name for an error. Prefer the text: the numbers changed in CUDA 10.1."""
    normalized = _normalize(text)
    for spelling, name in _cuda_spellings():
        if normalized.startswith(spelling):
            return name
    if text.startswith("CUDA_ERROR_"):
        return text.removeprefix("CUDA_ERROR_")  # newer than the table
    return next((row[1] for row in _table("cuda_errors.tsv") if row[0] == number), None)


@functools.lru_cache(maxsize=512)
def library_status(text: str) -> str | None:
    """Return the name of a CUDA library's status, such as `ALLOC_FAILED`."""
    normalized = _normalize(text)
    for name, *others in _table("library_statuses.tsv"):
        for spelling in map(_normalize, (name, *others)):
            if normalized.startswith(spelling) and not normalized.startswith(f"{spelling}_"):
                return name
    return text if text.isupper() else None


def library_name(text: str) -> str:
    """`CUBLAS_STATUS_`, `Found cuBLAS` and `cublas` all give `cuBLAS`."""
    name = text.split()[-1].partition("_")[0].upper()
    return name if name == "CUDA" else f"cu{name[2:]}"


Bytes = Annotated[int, BeforeValidator(parse_size)]
Library = Annotated[str, BeforeValidator(library_name)]
LibraryStatus = Annotated[str | None, BeforeValidator(library_status)]
Dotted = Annotated[str, BeforeValidator(lambda text: re.sub(r", ?", ".", text))]
Label = Annotated[str, BeforeValidator(lambda text: re.split(r"[=: \n]", text)[0])]


def possible_times(stamp: str | None) -> list[float]:
    """Return Unix times for a timestamp. One with no zone gives two: local time, and UTC."""
    if not stamp:
        return []
    if unix := UNIX_TIMESTAMP.fullmatch(stamp):
        return [float(unix[1])]
    with contextlib.suppress(ValueError, OverflowError):
        if full := FULL_TIMESTAMP.fullmatch(stamp):
            day, clock, fraction, zone = full.groups()
            return _times(day, clock, fraction, zone)
        if yearless := YEARLESS_TIMESTAMP.fullmatch(stamp):
            month, date, clock, fraction = yearless.groups()
            now = datetime.now()
            year = now.year - ((int(month), int(date)) > (now.month, now.day + 1))
            return _times(f"{year}-{month:0>2}-{date}", clock, fraction, None)
    return []


def _times(day: str, clock: str, fraction: str | None, zone: str | None) -> list[float]:
    seconds = float(f"0.{fraction or 0}")
    if zone:
        moments = [datetime.strptime(f"{day} {clock}{zone}", "%Y-%m-%d %H:%M:%S%z")]
    else:
        local = datetime.fromisoformat(f"{day} {clock}")
        moments = [local, local.replace(tzinfo=timezone.utc)]  # containers usually log in UTC
    return [moment.timestamp() + seconds for moment in moments]
