"""The exception that logdoctor raises for bad input, and help with its messages."""

from collections.abc import Collection


class LogdoctorError(Exception):
    """Bad input. The message is one line, and can be shown to the user as it is."""


class FormatError(Exception):
    """An invalid known issue. The message begins with the key or the line that is wrong."""


def suggestion(word: str, known: Collection[str], similarity: float = 0.6) -> str:
    """Return the end of an error message that names the closest known word, if one is close."""
    import difflib  # only for an error, while this module delays the start of every job

    close = difflib.get_close_matches(word, known, n=1, cutoff=similarity)
    return f"; did you mean {close[0]}?" if close else ""
