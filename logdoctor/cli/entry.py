"""The entry point. It starts a job under `run` first, and imports the rest of logdoctor after.

Importing click alone takes longer than starting Python twice. So the plain forms of `run` are
recognised here, and anything else, mistakes included, is left to click.
"""

from __future__ import annotations

import os
import sys
import time

from logdoctor.cli.common import FAIL_ON, FORMATS, SHELL_NAMES, seconds_in
from logdoctor.cli.isolation import exit_with, isolate

TYPE_CHECKING = False  # as in `typing`, which is slow to import
if TYPE_CHECKING:
    from typing import Any

# By option: its parameter, and the values that need no further check. None stands for any.
PLAIN_OPTIONS = {
    "--fail-on": ("fail_on", FAIL_ON),
    "--format": ("output_format", FORMATS),
    "--gpu": ("gpu", ("live", "none")),
    "--report": ("report_file", None),
    "--retry": ("retry", tuple("0123456789")),
    "--shell": ("shell", SHELL_NAMES),
    "--stall": ("stall", None),
}
PLAIN_FLAGS = {
    "--no-probe": ("probe", False),
    "--probe": ("probe", True),
    "--redact": ("redact", True),
}
GC_THRESHOLD = 200_000  # more objects than start-up makes, none of which are garbage


def main() -> None:
    isolate()
    if os.name == "posix" and (plain := plain_run(sys.argv[1:])):
        exit_with(_run(*plain))
    import gc

    gc.set_threshold(GC_THRESHOLD)
    from logdoctor.cli import main as commands

    commands.main()


def plain_run(arguments: list[str]) -> tuple[list[str], dict[str, Any]] | None:
    """The job's command and the chosen options."""
    if arguments[:1] != ["run"]:
        return None
    words = arguments[1:]
    chosen: dict[str, Any] = {}
    while words and words[0].startswith("-"):
        word = words.pop(0)
        if word == "--":
            break
        if word in PLAIN_FLAGS:
            chosen.update([PLAIN_FLAGS[word]])
            continue
        option, is_joined, value = word.partition("=")
        if option not in PLAIN_OPTIONS or not (is_joined or words):
            return None
        parameter, values = PLAIN_OPTIONS[option]
        chosen[parameter] = value if is_joined else words.pop(0)
        if values and chosen[parameter] not in values:
            return None
    if "stall" in chosen:
        chosen["stall"] = seconds_in(chosen["stall"])
    return (words, chosen) if words and None not in chosen.values() else None


def _run(command: list[str], chosen: dict[str, Any]) -> int:
    from logdoctor.live.signals import HEAD_START
    from logdoctor.live.start import Starter

    probe, retries = chosen.pop("probe", None), int(chosen.pop("retry", 0))
    starter = Starter(command, probe=probe, wants_stacks="stall" in chosen, retries=retries)
    try:
        first = starter.start()
    except OSError as error:  # out of processes or descriptors
        print(f"logdoctor: {error}", file=sys.stderr)
        return 2
    time.sleep(HEAD_START)

    from logdoctor.live.run import Supervisor
    from logdoctor.options import Options

    return Supervisor(starter, Options(**chosen)).see_through(first)
