"""Fixes whose values are computed from versions, settings and GPU state."""

import re
from dataclasses import replace

import pytest

import logdoctor
from logdoctor.api import Diagnoser
from logdoctor.environment.model import Gpu, GpuSample, Machine, Process, Watch
from logdoctor.sources import scan_bytes
from tests.support import CUBLAS, FALLBACK, FIXTURES, MIB, ROOT, cli, first_report, fixture

POOL_OOM = """\
W0301 10:00:00.000001 100 bfc_allocator.cc:482] Allocator (GPU_0_bfc) ran out of memory trying to allocate {0}.00GiB
W0301 10:00:00.000002 100 bfc_allocator.cc:494] {1}
jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate {0}.00GiB.
"""
FULL, SCATTERED = "*" * 96 + "_" * 4, "**___" * 20


def machine(*used_mib, env=None, total=16000, **more):
    gpus = [
        Gpu(
            index=index,
            name="A10",
            uuid=f"GPU-{index}abc",
            bus_id=f"00:0{index}",
            capability="8.6",
            total=total * MIB,
            used=used * MIB,
            processes=[Process(pid=700 + index, name="serve", used=used * MIB)] if used else [],
        )
        for index, used in enumerate(used_mib)
    ]
    return Machine(origin="snapshot", gpus=gpus, env=env or {}, env_is_complete=True, **more)


def first_finding(log, state=None):
    return logdoctor.diagnose(log, gpu=state).findings[0]


@pytest.mark.parametrize(
    ("gib", "cells", "state", "cause", "first_env"),
    [
        (1, FULL, machine(0), "pool-limit", {"XLA_PYTHON_CLIENT_MEM_FRACTION": "0.90"}),
        (1, FULL, machine(0, total=80000), "pool-limit", {"XLA_PYTHON_CLIENT_MEM_FRACTION": "0.98"}),
        (1, FULL, machine(0, env={"XLA_CLIENT_MEM_FRACTION": "0.3"}), "pool-limit", {"XLA_CLIENT_MEM_FRACTION": "0.90"}),
        (5, FULL, machine(0), "workload-too-large", {}),
        (1, FULL, machine(9000), "gpu-busy", {}),
        (1, FULL, machine(9000, 0), "gpu-busy", {"CUDA_VISIBLE_DEVICES": "1"}),
        (4, SCATTERED, machine(0), "fragmentation", {"XLA_PYTHON_CLIENT_ALLOCATOR": "cuda_async"}),
        (4, SCATTERED, machine(0, env={"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}), "fragmentation", {"XLA_PYTHON_CLIENT_PREALLOCATE": "true"}),
    ],
)  # fmt: skip
def test_kinds_of_out_of_memory(gib, cells, state, cause, first_env):
    finding = first_finding(POOL_OOM.format(gib, cells), state)
    assert (finding.cause, finding.fixes[0].env) == (cause, first_env)


def test_too_large_says_by_how_much_and_sets_nothing_by_itself():
    finding = first_finding(POOL_OOM.format(20, "_" * 100), machine(0))
    assert finding.confidence == "certain"
    assert "4.37 GiB too little" in finding.explanation
    assert "to 24% of its present value" in finding.fixes[0].text
    assert not finding.fixes[0].changes_variables
    assert all(fix.safety == "review" for fix in finding.fixes)


def test_a_pool_that_already_grows_is_not_capped():
    finding = first_finding(fixture("jax0.12.1-bfc-oom"))
    assert not any("XLA_PYTHON_CLIENT_MEM_FRACTION" in fix.env for fix in finding.fixes)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", {"XLA_CLIENT_MEM_FRACTION": None, "XLA_PYTHON_CLIENT_MEM_FRACTION": "0.60"}),
        ("XLA_CLIENT_MEM_FRACTION=0.99", {"XLA_CLIENT_MEM_FRACTION": "0.80"}),
        ("XLA_PYTHON_CLIENT_MEM_FRACTION=0.99", {"XLA_PYTHON_CLIENT_MEM_FRACTION": "0.80"}),
    ],
)
def test_the_fraction_variable_that_is_set_is_reused(settings, expected):
    assert first_finding(f"{settings}\n{CUBLAS}").fixes[1].env == expected


def test_a_flag_is_appended_when_the_others_are_unknown():
    fix = first_finding(fixture("known-version")).fixes[0]
    assert (fix.env, fix.append) == ({}, {"XLA_FLAGS": "--xla_gpu_enable_command_buffer="})


def test_a_flag_that_some_versions_lack_needs_a_known_version():
    assert not any(fix.changes_variables for fix in first_finding(fixture("unknown-version")).fixes)


@pytest.mark.parametrize(
    ("state", "expected", "safety"),
    [
        (machine(15900, 0), "1", "safe"),
        (machine(15900, 5000, 12000), "1", "review"),
        (machine(15900, 0, 0), "1,2", "review"),
        (machine(15900, 0, env={"CUDA_VISIBLE_DEVICES": "0"}), "1", "review"),
        (
            machine(15900, 0, 0, env={"CUDA_VISIBLE_DEVICES": "0,2"}, scheduler="Slurm"),
            "2",
            "review",
        ),
        (machine(15900, 0, env={"CUDA_VISIBLE_DEVICES": "0"}, scheduler="Slurm"), None, "review"),
        (machine(15900, 0, scheduler="Slurm"), None, "review"),
    ],
)
def test_another_gpu_is_never_outside_a_schedulers_allocation(state, expected, safety):
    fix = first_finding(fixture("jax0.10.2-ctx-oom"), state).fixes[0]
    assert (fix.env.get("CUDA_VISIBLE_DEVICES"), fix.safety) == (expected, safety)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("near-old-ptxas", "from CUDA 11.8, and the code needs 12.3"),
        ("new-gpu", "ptxas of CUDA 11.8"),
        ("jax-check", "cuDNN 8.7.0 was found, but the framework was built for 8.9.7"),
        ("jax-check", "nvidia-cudnn-cu12>=8.9.7,<9"),
        ("tensorflow-1-on-ampere", "CUDA 11.0 or later"),
        ("dependency", "libcublas.so.11 cannot be loaded"),
        ("mismatch-jax0.12.1-plugin0.10.2", "jax[cuda12]==0.12.1"),
    ],
)
def test_versions_are_worked_out(name, expected):
    assert expected in first_finding(fixture(name)).model_dump_json()


def test_a_drivers_number_is_read_as_a_cuda_version():
    assert "up to 11.2" in first_finding(ROOT / "fixtures/driver-too-old/torch.log").explanation


def test_old_tensorflow_gets_the_libraries_of_its_time():
    finding = first_finding("tensorflow==2.10.1\n" + fixture("windows").read_text())
    assert finding.fixes[0].commands == ["conda install -c conda-forge cudatoolkit=11.2 cudnn=8.1"]


def test_cpu_fallback_is_an_error_only_beside_a_gpu():
    log = fixture("no-reason")
    assert first_finding(log).severity == "warning"
    assert first_finding(log, machine(0)).severity == "error"
    assert first_finding(log, machine(0, env={"CUDA_VISIBLE_DEVICES": ""})).cause == "harmless"


def test_an_ordinary_error_is_unexplained_even_after_a_finding():
    report = logdoctor.diagnose(FALLBACK + fixture("jax0.4.30-shape-error").read_text())
    assert [finding.cause for finding in report.findings] == ["cpu-only-build"]
    assert report.unexplained[0].text.startswith("TypeError: dot_general")


def test_a_caught_exception_is_not_a_failure():
    report = logdoctor.diagnose(
        "OSError: timed out, retrying\n" + "".join(f"step {n}: loss=0.4\n" for n in range(3))
    )
    assert (report.outcome, report.unexplained) == ("continued", [])


def test_a_fatal_line_of_any_wording_is_unexplained():
    report = logdoctor.diagnose("F0301 10:00:00.000001 100 thing.cc:9] The sky has fallen\n")
    assert [(failure.line, failure.text) for failure in report.unexplained] == [
        (1, "The sky has fallen")
    ]


def test_the_documented_site_rule():
    example = ROOT / "docs/site-rules"
    done = cli(
        "check",
        "--rules",
        example,
        "--format",
        "json",
        "-",
        stdin="OSError: [Errno 122] Disk quota exceeded: 'ckpt'\n",
    )
    report = first_report(done.stdout)
    assert [finding["cause"] for finding in report["findings"]] == ["home-quota"]
    assert report["findings"][0]["fixes"][0]["env"] == {
        "JAX_COMPILATION_CACHE_DIR": "/scratch/jax-cache"
    }
    assert report["unexplained"] == []


@pytest.mark.parametrize(
    ("listed", "kept"),
    [("--a --b  --c ", "--c"), ("--a --b --c", "--b --c")],
    ids=["as logged", "respaced"],
)
def test_valid_flags_that_an_old_parser_lists_are_kept(listed, kept):
    log = f"XLA_FLAGS='--a --b --c'\nUnknown flags in XLA_FLAGS: {listed}\n"
    assert first_finding(log).fixes[0].env == {"XLA_FLAGS": kept}


def test_state_explains_a_fallback_that_the_log_does_not():
    finding = first_finding(
        fixture("jax0.12.1-cuinit-100"), machine(0, env={"CUDA_VISIBLE_DEVICES": "2"})
    )
    assert (finding.cause, finding.fixes[0].env) == ("no-device", {"CUDA_VISIBLE_DEVICES": "0"})


@pytest.mark.parametrize("mode", ["shared", "exclusive"])
def test_a_gpu_that_someone_uses_is_never_idle_or_safe_to_move_to(mode):
    state = machine(15900, 900)
    gpus = tuple(gpu.model_copy(update={"compute_mode": mode}) for gpu in state.gpus)
    finding = first_finding(fixture("jax0.10.2-ctx-oom"), state.model_copy(update={"gpus": gpus}))
    moves = [fix for fix in finding.fixes if "CUDA_VISIBLE_DEVICES" in fix.env]
    assert len(moves) == (mode == "shared")
    assert not any(fix.safety == "safe" or "idle" in fix.text for fix in moves)


@pytest.mark.slow
def test_another_platform_never_gets_nvidias_advice():
    texts = {}
    for log in FIXTURES.glob("*/*.log"):
        report = logdoctor.diagnose(log)
        if any(fact.value in ("TPU", "ROCm", "Metal") for fact in report.stack):
            texts[log] = str([(f.title, f.explanation, f.check, f.fixes) for f in report.findings])
    nvidia_terms = re.compile(r"nvidia|cuda1[23]|and-cuda|CUDA_VISIBLE|--gpus", re.IGNORECASE)
    assert len(texts) > 30
    assert [log.name for log, text in texts.items() if nvidia_terms.search(text)] == []


NO_POOL_OOM = "jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Failed to allocate request for 1.00GiB (1073741824B) on device ordinal 0\n"


@pytest.mark.parametrize("allocator", ["platform", "cuda_async"])
@pytest.mark.parametrize(
    ("gpus", "cause"),
    [((), "workload-too-large"), ((0,), "workload-too-large"), ((9000,), "gpu-busy")],
)
def test_an_allocator_without_a_cap_gets_no_fraction(allocator, gpus, cause):
    finding = first_finding(
        NO_POOL_OOM, machine(*gpus, env={"XLA_PYTHON_CLIENT_ALLOCATOR": allocator})
    )
    assert finding.cause == cause
    assert "pool-limit" not in finding.alternatives
    assert [fix.env for fix in finding.fixes if fix.safety == "safe"] == []


def test_a_pool_that_grows_is_not_given_the_default_cap():
    finding = first_finding(POOL_OOM.format(1, FULL), machine(0, packages={"jaxlib": "0.12.1"}))
    assert finding.cause == "workload-too-large"
    assert "11.7" not in finding.explanation


@pytest.mark.parametrize("state", [None, machine(0)], ids=["log alone", "holder has gone"])
def test_a_refused_pool_shows_that_the_memory_was_held(state):
    finding = first_finding(fixture("first-pool-refused"), state)
    assert finding.cause == "gpu-busy"
    assert "at least 3.17 GiB was in use outside it" in finding.explanation
    assert not any("XLA_PYTHON_CLIENT_MEM_FRACTION" in fix.env for fix in finding.fixes)


def test_one_refusal_of_a_whole_card_shows_no_neighbour():
    refusal = "E0301 10:00:00.000000 100 cuda_executor.cc:1182] [0] Failed to allocate device memory of 15.62GiB (16777216000 bytes)\n"
    finding = first_finding(refusal + POOL_OOM.format(1, FULL))
    assert finding.cause == "workload-too-large"
    assert not any("XLA_PYTHON_CLIENT_MEM_FRACTION" in fix.env for fix in finding.fixes)


@pytest.mark.parametrize(
    ("env", "is_default"), [({}, True), ({"XLA_CLIENT_MEM_FRACTION": "0.75"}, False)]
)
def test_a_figure_that_rests_on_the_default_says_so(env, is_default):
    explanation = first_finding(POOL_OOM.format(1, FULL), machine(0, env=env)).explanation
    assert "limited to 11.71 GiB" in explanation
    assert ("assumes JAX's default pool" in explanation) == is_default


def test_a_default_that_the_evidence_contradicts_gives_no_figure():
    remat = first_finding(fixture("table-against-the-default"))
    assert "pool" not in remat.explanation
    assert remat.memory.label.endswith("this job's share estimated")
    assert "75%" not in first_finding(fixture("fraction-in-prose")).explanation


def test_a_sample_that_missed_the_peak_is_not_drawn():
    state = machine(0, env={"XLA_PYTHON_CLIENT_ALLOCATOR": "platform"})
    watch = Watch(gpu_samples=[GpuSample(lines=0, gpus=state.gpus)], exit_status=1)
    diagnoser = replace(Diagnoser.create(), machine=state)
    finding = diagnoser.report([scan_bytes(NO_POOL_OOM.encode())], watch).findings[0]
    assert (finding.cause, finding.memory) == ("workload-too-large", None)
