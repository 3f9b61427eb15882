"""Read a job's inputs: unpack and scan each, and tell logs from the machine's state."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from logdoctor.parsing.matching import SiteGrammars
from logdoctor.parsing.scanner import Scan, Scanner
from logdoctor.sources import finish
from logdoctor.web.errors import RequestError, over_limit
from logdoctor.web.machine_state import is_machine_state, is_snapshot, parse_state
from logdoctor.web.questions import Question, question_answered_by
from logdoctor.web.uploads import LogFile, Unpacker, Upload

SCAN_TIMEOUT_S = 60.0  # after this long, a proxy such as nginx stops waiting for the response
# dmesg starts a line with a time in brackets, and journalctl names the kernel.
KERNEL_LINE = re.compile(rb"^\s*\[[^\]\n]{0,30}\d[.:]\d|\bkernel: ", re.MULTILINE)


@dataclass(frozen=True)
class ScannedFile:
    file: LogFile
    scan: Scan
    is_state: bool  # it describes the machine, and is not a log


@dataclass(frozen=True)
class Input:
    """One entry in a job's list, with the text files that it holds."""

    upload: Upload
    files: list[ScannedFile]


@dataclass
class Inputs:
    accepted: list[Input] = field(default_factory=list)
    refused: list[tuple[Upload, RequestError]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # hidden or binary, in a folder or archive

    @property
    def files(self) -> list[ScannedFile]:
        return [file for entry in self.accepted for file in entry.files]


def read_inputs(uploads: Sequence[Upload], grammars: SiteGrammars) -> Inputs:
    """Read each upload, or refuse it. Raise an error only if the job is over a limit."""
    deadline = time.monotonic() + SCAN_TIMEOUT_S

    def check_deadline() -> None:
        if time.monotonic() > deadline:
            raise over_limit("This job takes too long to read")

    def read(file: LogFile) -> ScannedFile:
        check_deadline()
        scanner = Scanner(file.name, check_deadline, grammars)
        scanner.feed(file.data)
        scan = replace(finish(scanner), modified_at=file.modified)
        if (question := question_answered_by(file)) and not _is_answer(question, file, scan):
            raise RequestError(question.help, "answer")
        is_state = is_machine_state(file, scan)
        if is_state:
            parse_state(file)  # so that only this input is refused if it is invalid
        return ScannedFile(file, scan, is_state)

    unpacker, inputs = Unpacker(check_deadline), Inputs()
    for upload in uploads:
        try:
            inputs.accepted.append(Input(upload, list(map(read, unpacker.unpack(upload)))))
        except RequestError as error:
            if error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                raise
            inputs.refused.append((upload, error))
    inputs.skipped = unpacker.skipped
    return inputs


def _is_answer(question: Question, file: LogFile, scan: Scan) -> bool:
    """Return False if the command did not run, or the text is something else."""
    did_not_run = any(event.kind == "run-failed" for event in scan.events)
    if question.answer_is_log:
        has_problem = any(event.is_problem for event in scan.events)
        return bool(KERNEL_LINE.search(file.text)) or (has_problem and not did_not_run)
    try:
        machine = parse_state(file)
    except RequestError:
        return False
    if question.key == "snapshot":
        return is_snapshot(file.text) or bool(machine.packages)  # `pip list` is of use too
    # An error from nvidia-smi itself is an answer too.
    return bool(machine.gpus or machine.driver or (machine.driver_fault and not did_not_run))
