"""Each edit is applied, and the program is run to see what it then sets."""

import json
import subprocess
import sys

import pytest

from logdoctor.environment.model import Setting, Source
from logdoctor.fixes import edits

NAME = "XLA_FLAGS"


def applied(source, changes):
    lines = source.split("\n")
    for edit in sorted(changes, key=lambda edit: -edit.line):
        place = slice(edit.line - 1, edit.line + edit.old.count("\n"))
        assert "\n".join(lines[place]) == edit.old
        lines[place] = edit.new.splitlines()
    return "\n".join(lines)


def value_after(source):
    shown = f"{source}\nimport json, os; print(json.dumps(os.environ.get({NAME!r})))"
    return json.loads(subprocess.check_output([sys.executable, "-c", shown], env={}))


def setting_in(source, line, name=NAME):
    return Setting(name, "--old", Source("a.py", source), line, script=Source("a.py", source))


PROGRAMS = [
    ('import os\nos.environ["XLA_FLAGS"] = "--old"', 2),
    ('import os\nos.environ["XLA_FLAGS"] = "--old"  # née s3cret\n# s3cret\n\n', 2),
    ("from os import environ\nenviron['XLA_FLAGS'] = str('--old')", 2),
    ('import os as o\no.environ.update({\n    "é": "s3cret", "XLA_FLAGS": "--old",\n})', 2),
    ('import os\nos.environ.update({\n  "A": "s3cret",\n  "XLA_FLAGS": "--old",\n})', 2),
    ('import os\nos.environ.update(\n  XLA_FLAGS="--old",\n  A="s3cret")\n\n', 2),
    ('import os\nos.environ.update(XLA_FLAGS="--old")', 2),
    ('import os\nos.environ.update(XLA_FLAGS="--old", A="s3cret")\nos.environ["B"] = "s3cret"\n\n', 2),
    ('import os\nos.environ |= {"XLA_FLAGS": "--old"}', 2),
    ('import os\nos.environ |= {"XLA_FLAGS": "--old", "A": "s3cret"}\n\n', 2),
    ('import os\nos.environ["XLA_FLAGS"] = (\n    "--o"\n    "ld"\n)', 2),
    ('import os\nos.environ["XLA_FLAGS"] = (\n    "--o"  # s3cret\n    "ld"\n)', 2),
    ('import os\nos.environ["XLA_FLAGS"] = "--o"\nos.environ["XLA_FLAGS"] += "ld"', 3),
    ('import os\nos.environ["XLA_FLAGS"] = max("--old", "!s3cret")\n\n', 2),
    ('import os\nos.environ["s3cret"] = os.environ["XLA_FLAGS"] = "--old"\n\n', 2),
    ('import os\nfor k, v in [("XLA_FLAGS", "--old"), ("A", "s3cret")]: os.environ[k] = v\n\n', 2),
    ('import os\nfor k, v in [("A", "s3cret"), ("XLA_FLAGS", "--old")]:\n  os.environ[k] = v\n  v = 1\n\n', 3),
    ('import os; os.environ["XLA_FLAGS"] = "--old"; x = "s3cret"\n\n', 1),
    ('import os\ndef main():\n\tos.environ.setdefault("XLA_FLAGS", "--old")\nmain()', 3),
    ('import os\ntry:\n  1 / 0\nexcept Exception:\n  os.environ["XLA_FLAGS"] = "--old"  # s3cret\n\n', 5),
    ("def load(_):\n  exec(\"import os; os.environ['XLA_FLAGS'] = '--old'\")\nload('s3cret.env')\n\n", 3),
]  # fmt: skip


@pytest.mark.parametrize("value", ['--new="a\\b"', "--old --new", None])
@pytest.mark.parametrize(("source", "line"), PROGRAMS)
def test_the_edit_sets_the_new_value_and_quotes_nothing_else(source, line, value):
    edit = edits.set_value_edit(setting_in(source, line), value)
    assert "s3cret" not in edit.model_dump_json()
    assert value_after(applied(source, [edit])) == value


@pytest.mark.parametrize(
    ("line", "new"),
    [
        ("os.environ['XLA_FLAGS']='--old'", "os.environ['XLA_FLAGS']=\"--new\""),
        ("os.putenv('XLA_FLAGS', '--old')", "os.putenv('XLA_FLAGS', \"--new\")"),
    ],
)
def test_only_the_value_changes_where_it_is_written_out(line, new):
    assert edits.set_value_edit(setting_in(f"import os\n{line}", 2), "--new").new == new


@pytest.mark.parametrize(
    "lines",
    [
        'os.environ["XLA_FLAGS"] = "--old"  # s3cret\nimport jax\n\n',
        'os.environ["XLA_FLAGS"] = "--old"; train("s3cret")\n\n',
        'os.putenv("XLA_FLAGS", "--old"); flags = os.getenv("XLA_FLAGS")\nx = "s3cret"\n',
        'if key == "s3cret": os.environ["XLA_FLAGS"] = "--old"\n\n',
        'def setup(): os.environ["XLA_FLAGS"] = "--old"\n\n',
    ],
)
def test_there_is_no_edit_if_it_would_quote_other_code_or_come_too_late(lines):
    assert edits.set_value_edit(setting_in(f"import os\n{lines}", 2), "--new") is None


@pytest.mark.parametrize("line", ['os.environ["XLA_FLAGS"] = f"--to={url}"', "load_dotenv()"])
def test_an_addition_does_not_spell_out_a_computed_value(line):
    setting = setting_in(f"import os\n{line}\n\n", 2)._replace(value="--to=s3cret")
    edit = edits.set_value_edit(setting, "--to=s3cret --new")
    assert edit.new == f'{edit.old}\nos.environ["XLA_FLAGS"] += " --new"'
    assert "s3cret" not in edit.old


def test_two_variables_of_one_statement_can_both_be_changed():
    source = 'import os\nos.environ.update(XLA_FLAGS="--old", JAX_PLATFORMS="--old")\n\n'
    changes = [
        edits.set_value_edit(setting_in(source, 2, name), "new") for name in (NAME, "JAX_PLATFORMS")
    ]
    assert (
        value_after(applied(source, changes) + "assert os.getenv('JAX_PLATFORMS') == 'new'")
        == "new"
    )


@pytest.mark.parametrize(
    "top",
    [
        'import os\nkey = "s3cret"',
        '"""s3cret\n\n"""\nfrom __future__ import annotations\n\nimport os; key = "s3cret"',
        "from sys import (\n\n  argv)\nimport os\nkey = 's3cret'",
    ],
)
def test_moving_a_setting_up_quotes_nothing_else(top):
    source = f'{top}\nassert os.environ["XLA_FLAGS"]\nos.environ["XLA_FLAGS"] = "--old"  # s3cret\n'
    moves = edits.move_to_top_edits(setting_in(source, source.count("\n")))
    assert "s3cret" not in repr(moves)
    assert value_after(applied(source, moves)) == "--old"


def test_a_setting_is_not_moved_if_no_line_above_it_can_be_quoted():
    source = 'import s3cret, os\nos.environ["XLA_FLAGS"] = "--old"\n'
    assert edits.move_to_top_edits(setting_in(source, 2)) == []


@pytest.mark.parametrize("source", [None, "def (", "with configured():\n    pass"])
def test_there_is_no_edit_without_usable_source(source):
    assert edits.set_value_edit(setting_in(source, 1), "--new") is None


def test_late_settings_move_above_the_imports_together():
    source = '''"""Doc."""
from __future__ import annotations
import jax
if True:
    import os
    os.environ["XLA_FLAGS"] = "--old"
if True:
    os.environ["JAX_PLATFORMS"] = "--old"
'''
    late = [setting_in(source, 6), setting_in(source, 8, "JAX_PLATFORMS")]
    moves = edits.merge_edits(
        [edit for setting in late for edit in edits.move_to_top_edits(setting)]
    )
    assert applied(source, moves).split("\n")[2:] == [
        "import os",
        'os.environ["XLA_FLAGS"] = "--old"',
        'os.environ["JAX_PLATFORMS"] = "--old"',
        "import jax",
        "if True:",
        "    import os",
        "if True:",
        "    pass",
        "",
    ]
