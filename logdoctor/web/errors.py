"""What the server does not take, and the field of the form that each refusal is about."""

from __future__ import annotations

from typing import Literal

from logdoctor.errors import LogdoctorError

FieldName = Literal["log", "file", "gpu", "answer"]

LARGEST_JOB = 25_000_000  # bytes, of all its logs together and after decompression
MOST_FILES = 4096  # stdout and stderr of 2,048 ranks


class Refusal(LogdoctorError):
    def __init__(self, message: str, field: FieldName = "log", status: int = 422) -> None:
        super().__init__(message, field, status)  # all three, so that a worker can pickle it
        self.message, self.field, self.status = message, field, status

    def __str__(self) -> str:
        return self.message


def too_much(reason: str, field: FieldName = "log") -> Refusal:
    advice = "Use the command line, which has no limit: `logdoctor check --job FILE...`"
    return Refusal(f"{reason}. {advice}", field, 413)


def too_large(name: str | None = None, field: FieldName = "log") -> Refusal:
    subject = f"With {name}, this" if name else "This"
    return too_much(f"{subject} is over {LARGEST_JOB // 10**6} MB", field)


def too_many_files() -> Refusal:
    return too_much(f"That is over {MOST_FILES:,} files", "file")


def as_refusal(error: LogdoctorError) -> Refusal:
    return error if isinstance(error, Refusal) else Refusal(str(error))
