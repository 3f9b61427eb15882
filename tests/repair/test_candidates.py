import os

import pytest

from logdoctor.repair.candidates import with_fix
from logdoctor.repair.change import CannotTry, Change
from logdoctor.repair.pip_settings import pip_settings, uv_options, uv_variables
from logdoctor.report import Edit, Fix


def change_for(**fields):
    fix = Fix(action="set-env", text="", safety="review", **fields)
    return with_fix(Change(), fix, os.environ, lambda: None)  # no test here needs the resolver


@pytest.mark.parametrize(
    "command",
    [
        "sudo apt-get install gcc",
        "kill 1234",
        "python -m pip install jax && reboot",
        "python -m pip install $(cat names)",
        "python -m pip install --no-build-isolation flash-attn",
        "python -m pip install --index-url=https://example.org/simple jax",
        'python -m pip install "jax @ https://example.org/jax.whl"',
        "sed -i -e '1e reboot' job.py",
    ],
)
def test_other_commands_are_not_run(command):
    with pytest.raises(CannotTry):
        change_for(commands=[command])


def test_hiding_the_gpu_is_not_tried():
    with pytest.raises(CannotTry, match="CPU"):
        change_for(env={"JAX_PLATFORMS": "cpu"})


def test_a_flag_is_added_to_those_that_are_set(monkeypatch):
    monkeypatch.setenv("XLA_FLAGS", "--one")
    assert change_for(append={"XLA_FLAGS": "--two"}).env == {"XLA_FLAGS": "--one --two"}


def test_edits_are_made_in_memory_and_keep_the_encoding(tmp_path):
    path, old = tmp_path / "job.py", b"# coding: latin-1\na = '\xe9'\nb = 1\nc = 1\n"
    path.write_bytes(old)
    edit = Edit(path=str(path), line=3, old="b = 1", new="import os\nb = 2")
    change = change_for(edits=[edit], commands=[f"sed -i -e '5s/1/3/g' {path}"])
    new = b"# coding: latin-1\na = '\xe9'\nimport os\nb = 2\nc = 3\n"
    assert (change.sources, path.read_bytes()) == ({path: (old, new)}, old)
    with pytest.raises(CannotTry, match="does not have the lines"):
        change_for(edits=[edit.model_copy(update={"line": 4})])


def test_pips_variables_override_its_files(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = https://a.example\nextra_index_url =\n  https://b.example\n  https://c.example\n"
        "[install]\nno-index = true\n"
    )
    env = {"HOME": str(tmp_path), "PIP_INDEX_URL": "https://d.example"}
    settings = pip_settings(tmp_path, env)
    assert uv_variables(settings)["UV_INDEX_URL"] == "https://d.example"
    assert uv_variables(settings)["UV_EXTRA_INDEX_URL"] == "https://b.example https://c.example"
    assert uv_options(settings) == ["--no-index"]
