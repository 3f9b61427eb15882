"""The bug reports that the project started from, and the diagnosis that each needs."""

import logdoctor
from tests.support import fixture, smi_table


def report_of(name, more=""):
    return logdoctor.diagnose(fixture(name).read_text() + "\n" + more)


def text_of(finding):
    return " ".join([finding.title, finding.explanation, *(fix.text for fix in finding.fixes)])


def test_wrapped_driver_oom_is_one_uncertain_warning():
    (finding,) = report_of("wrapped-driver-oom").findings
    assert (finding.cause, finding.severity, finding.confidence) == (
        "allocator-retry",
        "warning",
        "possible",
    )
    assert sum(evidence.count for evidence in finding.evidence) == 9
    assert all(evidence.ranks == [1, 7] for evidence in finding.evidence)
    assert finding.fixes[0].env == {"XLA_PYTHON_CLIENT_PREALLOCATE": "true"}
    assert finding.fixes[-1].env == {"XLA_PYTHON_CLIENT_ALLOCATOR": "platform"}
    assert "slow" in finding.fixes[-1].text


def test_wrapped_driver_oom_on_a_shared_gpu_is_split():
    ranks = [(0, 100 + n, "python", 4000) for n in range(4)]
    finding = report_of("wrapped-driver-oom", smi_table((16000, 16384), processes=ranks)).findings[
        0
    ]
    assert (
        finding.fixes[0].env["XLA_PYTHON_CLIENT_MEM_FRACTION"] == "0.15"
    )  # (16384 / 4 - 1536) / 16384
    assert all("XLA_PYTHON_CLIENT_PREALLOCATE" not in fix.env for fix in finding.fixes)


def test_hidden_cap_is_pointed_out():
    (finding,) = report_of("hidden-75-percent-cap").findings
    assert (finding.cause, finding.severity) == ("pool-limit", "info")
    assert "75%" in finding.title
    assert finding.fixes[0].env["XLA_PYTHON_CLIENT_MEM_FRACTION"] == "0.90"


def test_cublas_failure_is_jax_and_memory():
    report = report_of("cublas-not-initialized")
    (finding,) = report.findings
    assert (finding.cause, finding.severity) == ("no-headroom", "error")
    assert "JAX" in finding.title
    assert finding.fixes[0].env == {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    assert finding.consequences == ["The failures on lines 2 and 3 follow from it."]
    assert (report.outcome, report.unexplained) == ("failed", [])


def test_remat_limit_is_derived_and_fits():
    (finding,) = report_of("remat-on-a-t4").findings
    assert (finding.cause, finding.severity) == ("remat-pressure", "info")
    assert "0.75 x 14.62 GiB = 10.96 GiB" in finding.explanation
    assert "fraction cannot change it" in finding.explanation
    assert "leaves 2.56 GiB" in finding.explanation
    assert not any(fix.env for fix in finding.fixes)


def test_older_driver_is_harmless():
    (finding,) = report_of("driver-older-than-ptx").findings
    assert finding.severity == "info"
    assert "harmless" in finding.title
    assert "560.28.03" in text_of(finding)


def test_preallocation_is_not_need():
    (finding,) = report_of("preallocation-is-not-need").findings
    assert (finding.cause, finding.severity) == ("preallocated-pool", "info")
    assert "18607 MiB" in finding.title
    assert "default pool" in finding.explanation


def test_context_oom_gets_no_memory_settings():
    report = report_of("context-oom")
    (finding,) = report.findings
    assert finding.cause == "gpu-busy"
    assert not any(fix.env for fix in finding.fixes)
    assert "size of the card" in finding.explanation
    assert any("TF_CPP_MIN_LOG_LEVEL=3 is hiding" in note for note in report.notes)


def test_context_oom_names_the_holder_and_a_free_gpu():
    table = smi_table((32400, 32510), (3, 32510), processes=[(0, 4711, "python", 32390)])
    finding = report_of("context-oom", table).findings[0]
    assert finding.confidence == "certain"
    assert "python (pid 4711)" in finding.explanation
    assert finding.fixes[0].env == {"CUDA_VISIBLE_DEVICES": "1"}
