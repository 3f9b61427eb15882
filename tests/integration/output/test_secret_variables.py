"""Secrets that a job did not print stay out of its log and report, even without `--redact`."""

import sys

import pytest

from tests.support import clean_env, cli, first_report

FRAGMENTED = "CUDA out of memory. Tried to allocate 6.00 GiB. GPU 0 has a total capacity of 39.39 GiB of which 2.00 GiB is free. Including non-PyTorch memory, this process has 37.38 GiB memory in use. Of the allocated memory 22.00 GiB is allocated by PyTorch, and 14.80 GiB is reserved by PyTorch but unallocated."
NO_LIBDEVICE = "Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice."
UNKNOWN_FLAG = "F0301 10:00:00.000001     100 parse_flags_from_env.cc:234] Unknown flags in XLA_FLAGS: --xla_gpu_graph_level=0"
DUMP = "--xla_dump_to=s3://me:s3cret-word@bucket/dump"
NAME, OLD = "PYTORCH_CUDA_ALLOC_CONF", "max_split_size_mb:64"


@pytest.fixture
def run(tmp_path):
    """Return a function that runs a job, checks that no output has the secret, and returns its fixes."""

    def run_job(source, error, **env):
        (tmp_path / "job.py").write_text(f"import os\n{source}\nraise RuntimeError({error!r})\n")
        command = ["run", "--report", "r.json", "--", sys.executable, "job.py", "--token", "s3cret"]
        done = cli(*command, env=clean_env(**env), cwd=tmp_path)
        document = (tmp_path / "r.json").read_text()
        assert "s3cret" not in document + (done.stdout + done.stderr).decode()
        return [fix for finding in first_report(document)["findings"] for fix in finding["fixes"]]

    return run_job


@pytest.mark.parametrize(
    "source",
    [
        f'os.environ.update({{\n  "WANDB_API_KEY": "s3cret",\n  "{NAME}": "{OLD}",\n  "HF_TOKEN": "s3cret",\n}})',
        f'os.environ |= {{"HF_TOKEN": "s3cret", "{NAME}": "{OLD}"}}\n',
        f'os.environ["{NAME}"] = "{OLD}"; key = "s3cret"  # s3cret\n',
        f'for k, v in dict({NAME}="{OLD}", A="s3cret").items():\n  os.environ[k] = v\n',
    ],
    ids=["update", "|=", "one line", "loop"],
)
def test_an_edit_quotes_no_secret_beside_the_setting(run, source):
    (edit,) = run(source, FRAGMENTED)[0]["edits"]
    assert "expandable_segments:True" in edit["new"]


def test_a_change_that_cannot_be_quoted_is_given_in_words(run):
    fix = run(f'os.environ["{NAME}"] = "{OLD}"  # s3cret', FRAGMENTED)[0]
    assert fix["edits"] == []
    assert "job.py:2" in fix["text"] and "expandable_segments:True" in fix["text"]


def test_a_flag_is_added_to_a_value_with_a_secret_without_repeating_it(run):
    fixes = run("", NO_LIBDEVICE, XLA_FLAGS=DUMP)
    assert any(fix["append"].get("XLA_FLAGS", "").startswith("--xla_gpu_") for fix in fixes)


@pytest.mark.parametrize("is_in_program", [False, True])
def test_any_other_change_to_a_value_with_a_secret_is_left_to_the_user(run, is_in_program):
    flags = f"--xla_gpu_graph_level=0 {DUMP}"
    source = f'os.environ["XLA_FLAGS"] = "{flags}"\n' if is_in_program else ""
    source += f"os.write(2, b'{UNKNOWN_FLAG}\\n'); os._exit(1)"
    fix = run(source, "", XLA_FLAGS="" if is_in_program else flags)[0]
    assert (fix["env"], fix["edits"], fix["safety"]) == ({}, [], "review")
    assert "by hand" in fix["text"] and "s3://me:TOKEN@bucket/dump" in fix["text"]


def test_a_secret_whose_name_looks_like_a_misspelling_is_not_shown(run):
    assert run("", "no", XLA_PYTHON_CLIENT_MEM_FRACTION_KEY="s3cret-1")


@pytest.mark.parametrize("flag", [DUMP, "--xla_dump_to=/x/hf_" + "s3cretAbCdEfGh" * 3])
def test_a_snapshot_holds_no_secret_and_its_mask_is_never_exported(tmp_path, flag):
    snapshot = cli("snapshot", env=clean_env(XLA_FLAGS=f"--xla_gpu_graph_level=0 {flag}")).stdout
    assert b"s3cret" not in snapshot and b"--xla_dump_to=" in snapshot
    (tmp_path / "state.json").write_bytes(snapshot)
    done = cli(
        "check", "--gpu", "state.json", "--format=json", "-", stdin=UNKNOWN_FLAG, cwd=tmp_path
    )
    fix = first_report(done.stdout)["findings"][0]["fixes"][0]
    assert fix["env"] == {} and "by hand" in fix["text"]
