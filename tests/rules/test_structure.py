"""Conventions that all built-in rules and templates follow."""

import re
import subprocess
import sys

import jinja2
import pytest
from jinja2 import nodes

from logdoctor.api import Diagnoser
from logdoctor.data import causes
from logdoctor.data.profiles import FRAMEWORKS
from logdoctor.engine.registry import load_rules
from logdoctor.engine.template import Template, blocks_in
from tests.snapshots import scenes
from tests.support import CUBLAS, ROOT

RULES = load_rules()
TEMPLATES = sorted((ROOT / "rules").rglob("*.j2"))
SOURCES = [*(ROOT / "logdoctor").rglob("*.py"), *(ROOT / "rules").rglob("*.py")]


@pytest.mark.parametrize("rule", RULES.python_rules.values(), ids=lambda rule: rule.cause)
def test_a_built_in_rule_passes_the_checks_that_a_sites_does(rule):
    assert rule.reads, "declare READS, so that it is loaded only when it is needed"
    RULES.checker.check_source(rule)


def mentioned_causes():
    """Return every cause id that `data/causes.py` mentions."""
    groups = (
        causes.CPU_FALLBACK_CAUSES,
        causes.FATAL_CAUSES,
        causes.HANG_CAUSES,
        causes.FOLLOW_ANY_FAILURE,
        causes.SYMPTOMS,
        causes.NON_GPU_CAUSES,
        causes.HOST_CAUSES,
    )
    return {
        cause for group in (*groups, causes.LEADS_TO, *causes.LEADS_TO.values()) for cause in group
    }


def test_all_that_the_built_in_rules_refer_to_exists():
    RULES.checker.check(RULES.rules, RULES.messages)
    assert mentioned_causes() <= RULES.causes


def loaded_rules(log):
    script = "import sys, logdoctor; logdoctor.diagnose(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, log], capture_output=True, text=True)
    assert done.stdout
    return set(re.findall(r"logdoctor_rules_\w+\.(\w+)", done.stdout))


def test_a_rule_is_loaded_only_for_a_log_that_it_reads():
    assert loaded_rules("step 1: loss=0.5\n") == set()
    assert loaded_rules("The worker died unexpectedly\n") == {"peer_died"}
    assert "peer_died" not in loaded_rules(CUBLAS)


def test_every_template_block_is_in_a_snapshot(monkeypatch):
    find, rendered = Template.find, set()

    def recording_find(*arguments):
        found = find(*arguments)
        rendered.add(found)
        return found

    monkeypatch.setattr(Template, "find", recording_find)
    for scene in scenes().values():
        scene.diagnose(Diagnoser.create())
    written = {(path, name) for path in TEMPLATES for name in blocks_in(path)}
    # Only a site's grammar leads to this block.
    rendered.add((RULES.python_rules["harmless"].template_path, "noise"))
    unused = [(path.name, name) for path, name in written - rendered]
    assert sorted(block for block in unused if block[1] not in ("summary", "about")) == []


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.stem)
def test_a_template_decides_nothing(path):
    """A template may leave out an unknown figure. Comparisons and choices belong in the rule."""
    tree = jinja2.Environment().parse(path.read_text(encoding="utf-8"))
    assert list(tree.find_all(nodes.Compare)) == []
    assert [node for node in tree.find_all(nodes.If) if node.elif_] == []
    assert "case" not in [node.name for node in tree.find_all(nodes.Name)]


def files_that_match(pattern, paths):
    return {path.name for path in paths if re.search(pattern, path.read_text(encoding="utf-8"))}


def test_only_the_planner_writes_package_commands():
    pattern = r"(pip|conda) (un)?install [-\"]|jax\[cuda|and-cuda\]|nvidia-cu\w+-"
    others = [path for path in (*SOURCES, *TEMPLATES) if path.parent.name != "planner"]
    # That file names wheels only to look up their installed versions.
    assert files_that_match(pattern, others) == {"faulty_releases.py"}


def test_frameworks_are_asked_about_through_the_stack():
    names = "|".join(FRAMEWORKS)
    assert files_that_match(rf"framework(\.id)? (==|!=|(not )?in) \(?\"({names})", SOURCES) == set()
