"""Field types: the text that a grammar captured, as a typed value.

The times in log prefixes.
"""

from __future__ import annotations

import contextlib
import functools
import re
from datetime import datetime, time, timedelta, timezone
from typing import Annotated

from pydantic import BeforeValidator

from logdoctor.resources import resource_folder

SIZE = re.compile(r"(-?[\d.]+) ?([KMGTPE]?)", re.IGNORECASE)
UNITS = ("", "K", "M", "G", "T", "P", "E")


def parse_size(text: object) -> object:
    """Every unit in these logs is binary, however it is spelled."""
    if not isinstance(text, str) or not (size := SIZE.match(text.replace(",", ""))):
        return text
    if size[1].lstrip("-").isdigit():
        return int(size[1]) << 10 * UNITS.index(size[2].upper())
    return round(float(size[1][:30]) * 1024 ** UNITS.index(size[2].upper()))


def _squeezed(text: str) -> str:
    return "".join(text.split()).lower()


@functools.cache
def _table(name: str) -> list[list[str]]:
    rows = (resource_folder("grammars") / name).read_text(encoding="utf-8").splitlines()
    return [row.split("\t") for row in rows if not row.startswith("#")]


@functools.cache
def _cuda_spellings() -> list[tuple[str, str]]:
    spellings = [
        (_squeezed(spelling), name)
        for _, name, *others in _table("cuda_errors.tsv")
        for spelling in (f"CUDA_ERROR_{name}", *others)
    ]
    return sorted(spellings, key=lambda pair: -len(pair[0]))


@functools.lru_cache(maxsize=512)
def cuda_status(text: str, number: str) -> str | None:
    """The driver's name for an error. Text outranks the number, which changed in CUDA 10.1."""
    squeezed = _squeezed(text)
    for spelling, name in _cuda_spellings():
        if squeezed.startswith(spelling):
            return name
    if text.startswith("CUDA_ERROR_"):
        return text.removeprefix("CUDA_ERROR_")  # newer than the table
    return next((row[1] for row in _table("cuda_errors.tsv") if row[0] == number), None)


@functools.lru_cache(maxsize=512)
def library_status(text: str) -> str | None:
    squeezed = _squeezed(text)
    for name, *others in _table("library_statuses.tsv"):
        for spelling in map(_squeezed, (name, *others)):
            if squeezed.startswith(spelling) and not squeezed.startswith(f"{spelling}_"):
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


FULL = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d+))?(Z|[+-]\d\d:?\d\d)?")
YEARLESS = re.compile(r"(\d?\d)(\d\d) (\d\d:\d\d:\d\d)(?:\.(\d+))?")
UNIX = re.compile(r"0000 00:00:(\d+\.\d+)")


def possible_times(stamp: str | None) -> list[float]:
    """Unix times. A stamp without a zone has two: as local time, and as a container's UTC."""
    if not stamp:
        return []
    if unix := UNIX.fullmatch(stamp):
        return [float(unix[1])]
    with contextlib.suppress(ValueError, OverflowError):
        if full := FULL.fullmatch(stamp):
            day, clock, fraction, zone = full.groups()
            return _times(day, clock, fraction, zone)
        if yearless := YEARLESS.fullmatch(stamp):
            month, date, clock, fraction = yearless.groups()
            now = datetime.now()
            year = now.year - ((int(month), int(date)) > (now.month, now.day + 1))
            return _times(f"{year}-{month}-{date}", clock, fraction, None)
    return []


def _times(day: str, clock: str, fraction: str | None, zone: str | None) -> list[float]:
    """Without `strptime`, whose first call takes milliseconds."""
    year, month, date = map(int, day.split("-"))
    hour, minute, second = map(int, clock.split(":"))
    moment = datetime(year, month, date, hour, minute, second)
    zones = [_time_zone(zone)] if zone else [None, timezone.utc]
    return [moment.replace(tzinfo=each).timestamp() + float(f"0.{fraction or 0}") for each in zones]


def _time_zone(zone: str) -> timezone:
    if zone == "Z":
        return timezone.utc
    clock = time(int(zone[1:3]), int(zone[-2:]))  # which refuses an impossible one
    offset = timedelta(hours=clock.hour, minutes=clock.minute)
    return timezone(-offset if zone[0] == "-" else offset)
