"""How the redactor numbers hosts, and what it does to advice and fixes."""

import json

import pytest

import logdoctor
from logdoctor.input.cleaning import MAX_LINE_BYTES
from logdoctor.output.redaction.redactor import Redactor
from tests.support import CUBLAS, cli, fixture, report_of

UNKNOWN_FLAG = "F0301 10:00:00.000001     100 parse_flags_from_env.cc:234] Unknown flags in XLA_FLAGS: --xla_gpu_graph_level=0\n"


def advice(report):
    return [
        (finding.title, finding.explanation, finding.check, finding.fixes)
        for finding in report.findings
    ]


def test_a_host_has_one_number_in_all_its_spellings():
    text = "node01.example.org node02.example.org node01 NODE02"
    assert Redactor(text, []).mask_text(text) == "HOST1 HOST2 HOST1 HOST2"


def test_a_variable_is_masked_by_its_name():
    state = {"env": {"MASTER_ADDR": "zeus", "NCCL_TOKEN": "abc", "NCCL_DEBUG": "INFO"}}
    assert Redactor(state, []).mask_data(state)["env"] == {
        "MASTER_ADDR": "HOST1",
        "NCCL_TOKEN": "TOKEN",
        "NCCL_DEBUG": "INFO",
    }


@pytest.mark.parametrize("name", ["cu12", "cuda12", "pool", "memory", "install", "pytorch.org"])
def test_a_host_named_like_a_word_of_the_advice_leaves_it_alone(name):
    for log in (CUBLAS, "AssertionError: Torch not compiled with CUDA enabled\n"):
        log = f"ValueError: host={name}\n{log}{fixture('jax0.12.1-cudnn-too-old').read_text()}"
        assert advice(logdoctor.diagnose(log, redact=True)) == advice(report_of(log))


def test_site_advice_keeps_its_own_addresses_but_masks_names_from_the_log(tmp_path):
    (tmp_path / "a.lark").write_text('evicted: "evicted by" host')
    (tmp_path / "evicted.py").write_text(
        "from logdoctor.sdk import Verdict\nREADS = ('evicted',)\n"
        "def diagnose(case):\n    return Verdict('error', 'certain', case.messages('evicted'), [])"
    )
    (tmp_path / "evicted.j2").write_text(
        "{% block summary %}s{% endblock %}{% block about %}a{% endblock %}"
        "{% block title %}{{ evidence[0].host }} is gone{% endblock %}"
        "{% block explanation %}Write to help@hpc.example.edu.{% endblock %}"
    )
    (finding,) = logdoctor.diagnose("evicted by zeus\n", rules=[tmp_path], redact=True).findings
    assert (finding.title, finding.explanation) == (
        "HOST1 is gone",
        "Write to help@hpc.example.edu.",
    )


def test_a_value_with_a_private_part_is_not_offered_for_pasting():
    log = (
        f'export XLA_FLAGS="--xla_gpu_graph_level=0 --xla_dump_to=/home/alice/dump"\n{UNKNOWN_FLAG}'
    )
    fix = logdoctor.diagnose(log, redact=True).root_cause.fixes[0]
    assert (fix.env, fix.safety) == ({}, "review")
    assert "`--xla_dump_to=/home/USER/dump`" in fix.text
    assert b"/home/" not in cli("check", "--redact", "--format", "env", "-", stdin=log).stdout


def test_a_flag_that_is_added_to_a_private_value_becomes_an_addition():
    def changes(log, **options):
        fixes = logdoctor.diagnose(log, **options).findings[0].fixes
        return [
            (fix.env, fix.append) for fix in fixes if "XLA_FLAGS" in json.dumps(fix.model_dump())
        ]

    log = "Can't find libdevice directory ${CUDA_DIR}/nvvm/libdevice.\n"
    private = f"export XLA_FLAGS=--xla_dump_to=/home/alice/dump\n{log}"
    assert changes(private, redact=True) == changes(log) != changes(private)


@pytest.mark.parametrize("filler", ["x ", "x,"])
@pytest.mark.parametrize("before_cut", [2, 14, 26])
def test_a_token_is_masked_where_a_long_line_is_cut(filler, before_cut):
    token = "hf_" + "aB3dE9xQ" * 4 + "Zk"
    start = filler * ((MAX_LINE_BYTES - before_cut) // 2)
    report = logdoctor.diagnose(f"{start}{token} CUDA error: out of memory\n", redact=True)
    assert report.findings
    assert "aB3dE9xQ" not in report.model_dump_json()
