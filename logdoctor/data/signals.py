"""Signals by Linux's numbers, since that is where the logs come from."""

from __future__ import annotations

# Each one's name, and the words that shells use for it.
SIGNALS = {
    1: ("HUP", "Hangup"),
    2: ("INT", "Interrupt"),
    3: ("QUIT", "Quit"),
    4: ("ILL", "Illegal instruction"),
    5: ("TRAP", "Trace"),
    6: ("ABRT", "Aborted"),
    7: ("BUS", "Bus error"),
    8: ("FPE", "Floating point exception"),
    9: ("KILL", "Killed"),
    10: ("USR1", "User defined signal 1"),
    11: ("SEGV", "Segmentation fault", "access violation"),
    12: ("USR2", "User defined signal 2"),
    13: ("PIPE", "Broken pipe"),
    15: ("TERM", "Terminated"),
    24: ("XCPU", "CPU time limit exceeded"),
}
SIGHUP, SIGINT, SIGILL, SIGABRT, SIGBUS, SIGKILL, SIGTERM = 1, 2, 4, 6, 7, 9, 15
FAULTS = (4, 5, 6, 7, 8, 11)  # a process brings these on itself


def signal_number(text: str) -> int | None:
    if text.isdigit():
        return int(text)
    words = " ".join(text.lower().split())
    found = (n for n, names in SIGNALS.items() if any(words == each.lower() for each in names))
    return next(found, None)


def signal_of_status(status: int) -> int | None:
    """Python gives a signal as a negative status, and a shell as one above 128."""
    return -status if status < 0 else status - 128 if 128 < status < 160 else None


def signal_name(number: int) -> str:
    return f"SIG{SIGNALS[number][0]}" if number in SIGNALS else f"signal {number}"
