"""GPUs from what nvidia-smi prints: its table, its `-q` listing and its CSV."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from logdoctor import events as ev
from logdoctor.data.pool import MIB
from logdoctor.environment.model import Gpu, Process
from logdoctor.events.values import parse_size
from logdoctor.parsing.records import MAX_FOLLOWERS, MAX_RECORD_LENGTH

COMPUTE_MODES = {
    "default": "shared",
    "e. process": "exclusive",
    "exclusive_process": "exclusive",
    "prohibited": "prohibited",
}
LISTED_FIELDS = {"total", "used", "reserved", "compute_mode", "mig"}
CSV_COLUMNS = {
    "name": "name",
    "uuid": "uuid",
    "compute_cap": "capability",
    "compute_mode": "compute_mode",
    "memory.total": "total",
    "memory.used": "used",
    "memory.reserved": "reserved",
}
CSV_SIZE = re.compile(r"(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.0{1,2})? ?MiB|\[.*\]|N/A")
CAPABILITY = re.compile(r"([0-9]+)(?:[.,]([0-9]))?")  # a spreadsheet writes 9.0 as 9
LIKE_A_ROW = re.compile(r'^[\s"]*\d+[ "]*[,;\t]|\d MiB[ "]*[,;\t]')


def in_order(events: Iterable[ev.Event]) -> list[tuple[int, Any]]:
    """With repeats in their places, since like GPUs print like lines."""
    return sorted(((line, e) for e in events for line in e.known_lines), key=lambda pair: pair[0])


def table_gpus(events: Sequence[ev.Event]) -> list[Gpu]:
    """A log may hold many tables. Of each GPU the last row counts, with what stands below it."""
    rows = {row.index: (line, row) for line, row in in_order(_of(events, ev.SmiGpu))}
    gpus = []
    for line, row in rows.values():
        below = [e for e in events if e.last_line > line and getattr(e, "index", None) == row.index]
        processes = _of(below, ev.SmiProcess)
        slices = {each.instance: each for _, each in in_order(_of(below, ev.SmiSlice))}
        for each in slices.values():
            own = [process for process in processes if process.instance == each.instance]
            gpus.append(_gpu(row, each, own, is_mig_instance=True))
        if not slices:  # with MIG on, a job gets a slice, of which the card's figures say nothing
            gpus.append(
                _gpu(row, None if row.mig else row, processes, is_mig_instance=bool(row.mig))
            )
    return gpus


def _of(events: Iterable[ev.Event], event_type: type[ev.Event]) -> list[Any]:
    return [event for event in events if isinstance(event, event_type)]


def _gpu(
    row: ev.SmiGpu,
    memory: ev.SmiGpu | ev.SmiSlice | None,
    processes: list[ev.SmiProcess],
    *,
    is_mig_instance: bool,
) -> Gpu:
    by_pid = {
        each.pid: _process(each.pid, each.name, each.mebibytes and each.mebibytes * MIB)
        for each in processes
    }
    return _validated(
        {
            "index": row.index,
            "name": row.name,
            "total": memory and memory.total,
            "used": memory and memory.used,
            "compute_mode": row.compute_mode,
            "is_mig_instance": is_mig_instance,
            "processes": list(by_pid.values()),
        }
    )


def _process(pid: int, path: str | None, used: int | None) -> Process:
    return Process(pid=pid, name=path and re.split(r"[/\\]", path)[-1], used=used)


def _validated(fields: dict[str, Any]) -> Gpu:
    """A size that nvidia-smi could not give, such as `[N/A]`, is unknown."""
    sizes = {name: parse_size(fields.get(name)) for name in ("total", "used", "reserved")}
    known = {
        name: size if isinstance(size, int) and size >= 0 else None for name, size in sizes.items()
    }
    known["total"] = known["total"] or None
    mode = COMPUTE_MODES.get((fields.get("compute_mode") or "").lower())
    return Gpu.model_validate(fields | known | {"compute_mode": mode})


def listed_gpus(events: Sequence[ev.Event]) -> list[Gpu]:
    """Of `nvidia-smi -q`, in which each line is about the GPU that was named last."""
    found: list[dict[str, Any]] = []
    for _, line in in_order(_of(events, ev.SmiDetail)):
        if line.name and not line.pid:
            found.append({"index": len(found), "name": line.name, "processes": []})
        elif found and line.pid:
            found[-1]["processes"].append(_process(line.pid, line.name, line.used))
        elif found:
            given = line.model_dump(include=LISTED_FIELDS, exclude_none=True)
            found[-1] = given | found[-1]
    for each in found:
        if each.pop("mig", None):
            each |= {"is_mig_instance": True, "total": None, "used": None}
    return list(map(_validated, found))


class CsvState(NamedTuple):
    gpus: list[Gpu]
    driver: str | None
    notes: list[str]


def csv_state(events: Sequence[ev.Event]) -> CsvState:
    """Several queries, or the samples of a loop, add up. A later figure replaces an earlier."""
    by_index: dict[int, dict[str, Any]] = {}
    driver = None
    notes: list[str] = []
    for _, table in in_order(_of(events, ev.SmiCsv)):
        positions: dict[object, int] = {}
        for row in _csv_rows(table, notes):
            driver = row.get("driver_version") or driver
            fields = _csv_fields(row)
            if fields and "pid" not in row:
                identity = row.get("uuid") or row.get("pci.bus_id") or len(positions)
                index = int(row.get("index") or positions.setdefault(identity, len(positions)))
                by_index.setdefault(index, {"index": index}).update(fields)
    gpus = [_validated(fields) for fields in by_index.values()]
    return CsvState(gpus, driver, list(dict.fromkeys(notes)))


def _csv_rows(table: ev.SmiCsv, notes: list[str]) -> Iterator[dict[str, str]]:
    """Each row's cells that have a value. Adds to `notes` what it could not read."""
    delimiter = max(",;\t", key=table.heading.count)

    def cells_of(line: str) -> list[str]:
        cells = next(
            csv.reader([line.strip("\n ")], delimiter=delimiter, skipinitialspace=True), []
        )
        return [cell.strip() for cell in cells]

    heading = [cell.lower().partition("[")[::2] for cell in cells_of(table.heading)]
    for line in table.rows:
        cells = cells_of(line)
        row = {
            name.strip(): cell + "MiB" * (unit == "mib]" and cell[-1].isdigit())
            for (name, unit), cell in zip(heading, cells, strict=False)
            if cell
        }
        if len(cells) == len(heading) and _is_gpu_row(row, heading):
            yield from filter(None, [row])
        elif LIKE_A_ROW.search(line):
            notes.append(f"This row of nvidia-smi's CSV could not be read: {line.strip()}")
    text = table.heading + "".join(table.rows)
    if text.count("\n") >= MAX_FOLLOWERS or len(text) > MAX_RECORD_LENGTH:
        notes.append(f"Only the first {len(table.rows)} rows of nvidia-smi's CSV were read.")


def _is_gpu_row(row: dict[str, str], heading: list[tuple[str, str]]) -> bool:
    """Other text may follow the table, with as many commas by chance."""
    has_index = any(name == "index" for name, _ in heading)
    sizes = (cell for name, cell in row.items() if name.startswith("memory."))
    return (row.get("index", "").isdecimal() or not has_index) and all(
        map(CSV_SIZE.fullmatch, sizes)
    )


def _csv_fields(row: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {own: row[name] for name, own in CSV_COLUMNS.items() if name in row}
    total, free, used = (
        parse_size(row.get(f"memory.{name}")) for name in ("total", "free", "used")
    )
    if isinstance(total, int) and isinstance(free, int):
        if isinstance(used, int):
            fields.setdefault("reserved", total - used - free)
        else:
            fields["used"] = total - free
    if capability := CAPABILITY.fullmatch(fields.pop("capability", "")):
        fields["capability"] = f"{capability[1]}.{capability[2] or 0}"
    if row.get("mig.mode.current") == "Enabled":
        fields |= {"is_mig_instance": True, "total": None, "used": None}
    return fields
