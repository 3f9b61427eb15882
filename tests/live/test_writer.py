import os
import tempfile
import threading
from pathlib import Path

from logdoctor.live.writer import BlockingWriter, NonBlockingWriter


def test_without_a_disk_the_sender_waits_for_a_reader_that_has_stopped(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/absent")
    read_end, write_end = os.pipe()
    with os.fdopen(read_end, "rb") as output, os.fdopen(write_end, "wb"):
        writer = NonBlockingWriter(write_end)
        chunks = [bytes([number]) * (1 << 20) for number in range(24)]
        sender = threading.Thread(target=lambda: [*map(writer.send, chunks)], daemon=True)
        sender.start()
        sender.join(3)
        assert sender.is_alive()
        assert output.read(24 << 20) == b"".join(chunks)


def test_writing_resumes_when_the_disk_has_room_again(tmp_path):
    with Path("/dev/full").open("wb") as output, (tmp_path / "log").open("wb") as log:
        writer = BlockingWriter(output.fileno())
        writer.send(b"lost\n")
        os.dup2(log.fileno(), output.fileno())
        writer.send(b"kept\n")
    assert (tmp_path / "log").read_bytes() == b"kept\n"
    assert "No space left" in writer.notes()[0]
