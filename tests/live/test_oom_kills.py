import pytest

from logdoctor.live.oom_kills import oom_kill_count, oom_kills_since


@pytest.mark.parametrize(
    ("entry", "counter"),
    [
        ("0::/job", "job/memory.events"),
        ("0::/host/path", "memory.events"),
        ("3:cpu:/\n5:memory:/job", "memory/job/memory.oom_control"),
    ],
)
def test_reading_the_counter(entry, counter, tmp_path):
    assert oom_kill_count(tmp_path) is None
    assert oom_kills_since(1, tmp_path) is None
    for name, text in (
        ("proc/self/cgroup", entry),
        (f"sys/fs/cgroup/{counter}", "oom 9\noom_kill 4\n"),
    ):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert oom_kill_count(tmp_path) == 4
    assert oom_kills_since(1, tmp_path) == 3
    assert oom_kills_since(None, tmp_path) is None
