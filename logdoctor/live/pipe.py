"""The relay process of `COMMAND | logdoctor`: copies stdin to stdout, and reports at its end."""

from __future__ import annotations

import os
import select
import stat
import time
from collections.abc import Iterator

from logdoctor.live.log_writers import Writer, only_read_files, writers_of
from logdoctor.live.protocol import Ending
from logdoctor.live.relay import MessageWriter, Relay, worker_config
from logdoctor.live.saved_log import SavedLogReader
from logdoctor.live.signals import interrupts_recorded, signals_ignored
from logdoctor.live.writer import READ_BYTES, BlockingWriter, NonBlockingWriter, enlarge_pipe
from logdoctor.options import Options

STDIN, STDOUT, STDERR = 0, 1, 2  # not from `capture`, which cannot be imported on Windows


def watch_pipe(options: Options, *, copy: bool) -> int:
    """Analyse stdin, copy it to stdout if `copy` is set, and return logdoctor's exit status."""
    stdout, stderr = NonBlockingWriter(STDOUT), NonBlockingWriter(STDERR)
    with interrupts_recorded() as interrupts:
        writers = stdin_writers()
        enlarge_pipe(STDIN)  # only now, or a `cat` could finish before it is seen
        config = worker_config(options, ["stdin"], started=time.time(), writers=writers)
        messages = MessageWriter(stderr, shares_screen=copy and os.isatty(STDOUT))
        relay: Relay | SavedLogReader
        if stat.S_ISREG(os.fstat(STDIN).st_mode) or only_read_files(writers):
            relay = SavedLogReader(config, messages)
        else:
            relay = Relay(config, os.environ, messages)
        for data in _read_stdin():
            if copy:
                stdout.send(data)
            relay.feed(0, data)
        stdout.flush(give_up=True)
        result = relay.finish(Ending(notes=stdout.notes()), lambda: bool(interrupts))
        stderr.flush(give_up=True)
    stdout.flush(give_up=False)
    stderr.flush(give_up=False)
    if result.error and (options.fail_on or result.is_bad_input):
        return 2
    return 1 if result.fails else 0


def drain_stdin(*, copy: bool) -> None:
    """Read stdin to its end without analysing it, so that its writer gets no SIGPIPE."""
    stdout = BlockingWriter(STDOUT)
    with signals_ignored():
        for data in _read_stdin():
            if copy:
                stdout.send(data)


def stdin_writers() -> list[Writer]:
    """Return the processes at the head of the pipeline, if stdin is a pipe."""
    status = os.fstat(STDIN)
    return writers_of(status.st_ino) if stat.S_ISFIFO(status.st_mode) else []


def _read_stdin() -> Iterator[bytes]:
    while True:
        try:
            data = os.read(STDIN, READ_BYTES)
        except BlockingIOError:
            select.select([STDIN], [], [])
            continue
        if not data:
            return
        yield data
