"""Signal names and numbers. They are Linux's everywhere, because the logs come from Linux."""

from __future__ import annotations

# Each signal's name, followed by the descriptions that shells print for it.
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
CRASH_SIGNALS = (4, 5, 6, 7, 8, 11)  # raised by an error in the process itself


def signal_number(text: str) -> int | None:
    """Return the number of a signal that is given by its number, name or description."""
    if text.isdigit():
        return int(text)
    wanted = " ".join(text.lower().split())
    for number, names in SIGNALS.items():
        if wanted in map(str.lower, names):
            return number
    return None


def signal_of_status(status: int) -> int | None:
    """Return the signal in an exit status: Python reports -N for it, and a shell 128 + N."""
    if status < 0:
        return -status
    return status - 128 if 128 < status < 160 else None


def signal_name(number: int) -> str:
    return f"SIG{SIGNALS[number][0]}" if number in SIGNALS else f"signal {number}"
