"""The times in log prefixes."""

from __future__ import annotations

import contextlib
import re
from datetime import datetime, timezone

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
    moment = datetime.strptime(
        f"{day} {clock}{zone or ''}", "%Y-%m-%d %H:%M:%S" + "%z" * bool(zone)
    )
    readings = [moment] if zone else [moment, moment.replace(tzinfo=timezone.utc)]
    return [each.timestamp() + float(f"0.{fraction or 0}") for each in readings]
