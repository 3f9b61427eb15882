"""`... | logdoctor`"""

from __future__ import annotations

import os
import select
import stat
import time
from collections.abc import Iterator

from logdoctor.live.capture import STDERR, STDIN, STDOUT
from logdoctor.live.log_writers import Writer, read_saved_logs, writers_of
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import Relay, brief_for
from logdoctor.live.signals import interrupts_noted, signals_ignored
from logdoctor.live.writer import CHUNK, DirectOutlet, Outlet, enlarge_pipe
from logdoctor.options import Options


def watch_pipe(options: Options, *, copy: bool) -> int:
    output, messages = Outlet(STDOUT), Outlet(STDERR)
    with interrupts_noted() as interrupts:
        writers = stdin_writers()
        enlarge_pipe(STDIN)  # only now, or a `cat` would be gone before it was seen
        is_saved = stat.S_ISREG(os.fstat(STDIN).st_mode) or read_saved_logs(writers)
        brief = brief_for(
            options, ["stdin"], started=time.time(), writers=writers, is_saved=is_saved
        )
        relay = Relay(brief, os.environ, messages, shares_screen=copy and os.isatty(STDOUT))
        for data in _input():
            if copy:
                output.send(data)
            relay.take(0, data)
        output.flush(give_up=True)
        result = relay.conclude(Ending(notes=output.notes()), lambda: bool(interrupts))
        messages.flush(give_up=True)
    for outlet in (output, messages):
        outlet.flush(give_up=False)
    if result.complaint and (options.fail_on or result.is_bad_input):
        return 2
    return int(result.fails)


def outlast_writer(*, copy: bool) -> None:
    """Reads stdin to its end without analysing it, so that its writer meets no broken pipe."""
    output = DirectOutlet(STDOUT)
    with signals_ignored():
        for data in _input():
            if copy:
                output.send(data)


def stdin_writers() -> list[Writer]:
    source = os.fstat(STDIN)
    return writers_of(source.st_ino) if stat.S_ISFIFO(source.st_mode) else []


def _input() -> Iterator[bytes]:
    while True:
        try:
            data = os.read(STDIN, CHUNK)
        except BlockingIOError:
            select.select([STDIN], [], [])
            continue
        if not data:
            return
        yield data
