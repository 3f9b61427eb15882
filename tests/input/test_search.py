import subprocess
import sys
from importlib.metadata import requires

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from logdoctor.input.cleaning import MIN_MARKER_SEARCH_BYTES
from logdoctor.input.search import AhoCorasickSearch, HyperscanSearch, LiteralSearch
from logdoctor.parsing.matching import matcher_for
from tests.support import clean_env, cli, expectations, need_module

EVERY_FIXTURE = b"".join(log.read_bytes() for log in expectations())
SOME_FIXTURES = b"".join(log.read_bytes() for log in list(expectations())[::4])
WITHOUT_HYPERSCAN = (
    "import sys; sys.modules['hyperscan'] = None; from logdoctor.cli.main import main; main()"
)


@pytest.mark.parametrize("skipped", [0, 1], ids=["from the index", "compiled"])
def test_both_searches_find_the_same(skipped):
    need_module("hyperscan")
    literals = matcher_for(()).finder.literals[skipped:]
    plain, compiled = AhoCorasickSearch(literals), HyperscanSearch(literals)
    assert sorted(plain.hits(EVERY_FIXTURE)) == sorted(compiled.hits(EVERY_FIXTURE)) != []
    assert len(plain.hits(EVERY_FIXTURE, 99)) == len(compiled.hits(EVERY_FIXTURE, 99)) == 99


def test_a_database_for_another_processor_is_compiled_again(monkeypatch):
    need_module("hyperscan")
    monkeypatch.setattr("logdoctor.input.search.indexed", lambda *_: (b"other" * 100, [b""]))
    assert HyperscanSearch([b"fatal"]).hits(b"a Fatal error") == [(0, 7)]


@given(st.text("abAB", max_size=20).map(str.encode))
def test_aho_corasick_finds_overlapping_literals_at_either_end(text):
    literals = [b"aaaa", b"aaaab", b"abab", b"ababab", b"babab"]
    expected = [
        (index, end)
        for index, literal in enumerate(literals)
        for end in range(len(text) + 1)
        if text[:end].lower().endswith(literal)
    ]
    assert sorted(AhoCorasickSearch(literals).hits(text)) == expected


@pytest.mark.slow
def test_the_report_is_the_same_without_hyperscan(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"step 1: loss=0.5\n" * (MIN_MARKER_SEARCH_BYTES // 4) + SOME_FIXTURES)
    arguments = ["check", "--format", "json", str(log)]
    command = [sys.executable, "-c", WITHOUT_HYPERSCAN, *arguments]
    without = subprocess.run(command, capture_output=True, env=clean_env())
    assert b'"pool-exhausted"' in without.stdout
    assert without.stdout == cli(*arguments).stdout


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "CPython", True),
        ("linux", "aarch64", "CPython", True),
        ("darwin", "arm64", "CPython", True),
        ("win32", "AMD64", "CPython", True),
        ("linux", "ppc64le", "CPython", False),
        ("linux", "riscv64", "CPython", False),
        ("win32", "ARM64", "CPython", False),
        ("freebsd14", "amd64", "CPython", False),
        ("linux", "x86_64", "PyPy", False),
    ],
)
def test_hyperscan_is_required_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    (marker,) = (r.marker for r in map(Requirement, requires("logdoctor")) if r.name == "hyperscan")
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": "3.12"}
    assert marker.evaluate(platform | {"platform_python_implementation": python}) == has_wheel


@pytest.mark.parametrize(("skipped", "searched"), [(0, "hyperscan"), (1, "Aho-Corasick")])
def test_a_small_log_uses_hyperscan_only_if_the_index_has_its_database(
    monkeypatch, skipped, searched
):
    need_module("hyperscan")
    monkeypatch.setattr(HyperscanSearch, "hits", lambda *_: "hyperscan")
    monkeypatch.setattr(AhoCorasickSearch, "hits", lambda *_: "Aho-Corasick")
    search = LiteralSearch(matcher_for(()).finder.literals[skipped:])
    assert search.hits(b"text") == searched
