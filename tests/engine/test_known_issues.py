"""Known issues in a site's folder, through the public interfaces."""

import itertools
import json
import re

import pytest
import yaml

import logdoctor
from logdoctor.environment.model import Machine
from tests.runs.logs import TORCH_OOM, steps, traceback
from tests.support import CUBLAS, ROOT, cli, first_report, smi_table

DOCUMENTED = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/known-issues.md").read_text(), re.S)[1]
REFUSED = "WeightsUnpickler error: Unsupported global: GLOBAL argparse.Namespace was not an allowed global\n"
ENTRY = {
    "cause": "licence-lost",
    "title": "Lost {{ product }}",
    "explanation": "The server took it back.",
    "grammar": 'start: "Lost the licence for" product\nproduct: _WORD\n',
}
LOG = "Lost the licence for solver\n"


@pytest.fixture
def site(tmp_path):
    """Return a function that writes entries to a new folder. A folder is loaded only once."""
    numbers = itertools.count()

    def write(text=None, others=(), **keys):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        (folder / "licence.yaml").write_text(text or yaml.safe_dump(ENTRY | keys))
        for name, changes in dict(others).items():
            (folder / f"{name}.yaml").write_text(yaml.safe_dump(ENTRY | changes))
        return folder

    return write


def findings(folder, log=LOG, machine=None, **options):
    report = logdoctor.diagnose(log, rules=[folder], gpu=Machine(**machine or {}), **options)
    assert report.error is None
    return report.findings


def test_the_documented_entry_passes_its_example(site):
    done = cli("test-rules", site(DOCUMENTED))
    assert (done.returncode, b"1 passed" in done.stdout) == (0, True)


@pytest.mark.parametrize("output", ["text", "json", "markdown", "html", "github"])
def test_every_output_names_the_issue_and_its_references(site, output):
    folder = site(references=["https://example.org/licences"])
    shown = cli("check", "--rules", folder, "--redact", "--format", output, "-", stdin=LOG).stdout
    assert re.search(rb"(?s)issue\W+(code>)?licence\b.*https://example\.org/licences", shown)


@pytest.mark.parametrize(
    "arguments", [["-q"], ["run", "--", "sh", "-c", "cat >&2; exit 1"]], ids=str
)
def test_an_entry_serves_live_jobs(site, arguments):
    done = cli(arguments[0], "--rules", site(), "--format", "json", *arguments[1:], stdin=LOG)
    output = done.stderr.decode()
    assert first_report(output[output.index("{") :])["findings"][0]["issue"] == "licence"


def test_a_python_rules_finding_has_no_issue():
    finding = json.loads(logdoctor.diagnose(CUBLAS).model_dump_json())["findings"][0]
    assert (finding["issue"], finding["references"]) == (None, [])


@pytest.mark.parametrize("name", ["licence", "licence-lost"])
def test_ignore_and_explain_take_the_id_or_the_cause(site, name):
    folder = site()
    assert findings(folder, ignore=[name]) == []
    assert b"Lost PRODUCT" in cli("explain", "--rules", folder, name).stdout


GPU = {"gpus": [{"index": 0, "capability": "7.5", "total": 16 << 30, "used": 15 << 30}]}


@pytest.mark.parametrize(
    ("when", "holds", "fails"),
    [
        ({"packages": {"Tf_Keras": ">=2.16"}}, {"packages": {"tf-keras": "2.17.0rc1"}}, {"packages": {"tf-keras": "2.15"}}),
        ({"packages": {"triton": "*"}}, {"packages": {"triton": "3"}}, {"packages_are_complete": True, "package_coverage": "all"}),
        ({"packages": {"triton": None}}, {"packages_are_complete": True, "package_coverage": "all"}, {"packages": {"triton": "3"}}),
        ({"framework": "jax"}, {"packages": {"jax": "0.6.2"}}, {"packages": {"torch": "2.6.0"}}),
        ({"platform": "cuda"}, GPU, {"packages": {"jax": "0.6.2"}, "env": {"JAX_PLATFORMS": "tpu"}}),
        ({"scheduler": "slurm"}, {"scheduler": "Slurm"}, {"scheduler": "LSF"}),
        ({"os": "linux"}, {"system": "wsl"}, {"system": "windows"}),
        ({"capability": "<8"}, GPU, {"gpus": [{"index": 0, "capability": "10.0"}]}),
        ({"driver": ">=550"}, {"driver": "550.54.15"}, {"driver": "535.104.05"}),
        ({"cuda": "<13"}, {"packages": {"jax": "0.6.2", "jax-cuda12-plugin": "0.6.2"}}, {"packages": {"torch": "2.9.0+cu130"}}),
        ({"python": ">=3.10"}, {"python": "3.12"}, {"python": "3.9"}),
        ({"variables": {"JAX_PLATFORMS": "cpu"}}, {"env": {"JAX_PLATFORMS": "cpu"}}, {"env_is_complete": True}),
        ({"variables": {"XLA_FLAGS": None}}, {"env_is_complete": True}, {"env": {"XLA_FLAGS": ""}}),
        ({"free_memory": "<2 GiB"}, GPU, {"gpus": [{"index": 0, "total": 16 << 30, "used": 0}]}),
    ],
)  # fmt: skip
def test_a_condition_holds_fails_or_lowers_the_confidence(site, when, holds, fails):
    folder = site(when=when)
    assert [finding.confidence for finding in findings(folder, machine=holds)] == ["certain"]
    assert findings(folder, machine=fails) == []
    (unsure,) = findings(folder)
    assert (unsure.confidence, unsure.check[:17]) == ("likely", "This assumes that")


def test_a_condition_sees_pasted_state(site):
    assert findings(site(when={"free_memory": ">2 GiB"}), smi_table((15000, 16000)) + LOG) == []


def test_conditions_on_other_messages(site):
    def issues(key, log):
        return [finding.issue for finding in findings(site(when={key: "handle_failed"}), log)]

    assert ("licence" in issues("present", LOG + CUBLAS), issues("present", LOG)) == (True, [])
    assert (issues("absent", LOG + CUBLAS), issues("absent", LOG)) == ([None], ["licence"])


def test_a_fix_is_left_out_or_states_its_assumption(site):
    folder = site(
        fixes=[{"text": "Go.", "when": {"packages": {"torch": "<2"}, "framework": "pytorch"}}]
    )
    assert findings(folder)[0].fixes[0].text == "With PyTorch, if torch is <2: Go."
    assert findings(folder, machine={"packages": {"torch": "1.13"}})[0].fixes[0].text == "Go."
    assert findings(folder, machine={"packages": {"torch": "2.6"}})[0].fixes == []


def test_each_kind_of_fix(site):
    fixes = [
        {"text": "Set.", "env": {"NCCL_P2P_DISABLE": 1, "SEAT": "{{ product }}", "OLD": None}},
        {"text": "Bound.", "install": "numpy<2"},
        {"text": "Newer.", "upgrade": "flax"},
        {"text": "Flag.", "xla_flag": "--xla_gpu_autotune_level=0"},
        {"use": "upgrade_driver", "with": {"cuda": "12.4"}},
        {"text": "Rename.", "edit": {"old": "step(batch)", "new": "step(rows)"}},
    ]
    machine = {"packages": {"jax": "0.4.30", "jaxlib": "0.4.30"}, "installer": "uv"}
    log = traceback(f"RuntimeError: {LOG}", "jax")
    env, bound, newer, flag, driver, edit = findings(site(fixes=fixes), log, machine)[0].fixes
    assert env.env == {"NCCL_P2P_DISABLE": "1", "SEAT": "solver", "OLD": None}
    assert bound.commands[0].startswith('uv pip install "numpy<2" jax==0.4.30')
    assert re.match(r"uv pip install --upgrade\S* flax .*jax==0.4.30", newer.commands[0])
    assert flag.append == {"XLA_FLAGS": "--xla_gpu_autotune_level=0"}
    assert (driver.action, "550" in driver.text) == ("upgrade-driver", True)
    assert edit.text == "Rename. Replace `step(batch)` with `step(rows)` at /home/user/train.py:12."


@pytest.mark.parametrize(("safe", "safety"), [({}, "review"), ({"safe": True}, "safe")])
def test_an_unknown_variable_is_safe_only_if_the_entry_says_so(site, safe, safety):
    folder = site(fixes=[{"text": "Set.", "env": {"SEAT": "2"}} | safe])
    assert findings(folder)[0].fixes[0].safety == safety


def test_text_from_the_log_stays_text(site):
    grammar = 'start: "Lost the licence for" product\nproduct: _REST'
    folder = site(grammar=grammar, fixes=[{"text": "Ask.", "commands": "renew {{ product }}"}])
    (finding,) = findings(folder, "Lost the licence for {{ 1 + 1 }}; $(id) ¶\n")
    assert finding.title == "Lost {{ 1 + 1 }}; $(id) ¶"
    assert finding.fixes[0].commands == ["renew '{{ 1 + 1 }}; $(id) ¶'"]


def test_fields_are_typed(site):
    grammar = 'start: "The arena lacks" requested ["for" seats]\nseats: _INT'
    title = "{{ (requested * 2) | size }}, {{ seats + 1 if seats else 'no seats' }}"
    folder = site(grammar=grammar, title=title)
    assert findings(folder, "The arena lacks 512MiB for 3\n")[0].title == "1.00 GiB, 4"
    assert findings(folder, "The arena lacks 1GiB\n")[0].title == "2.00 GiB, no seats"


@pytest.mark.parametrize("grammar", ['start: "licence error 79"', 'start: "licence error" /79|80/'])
@pytest.mark.parametrize("others", [0, 3000], ids=["alone", "among thousands"])
def test_digits_are_exact(site, grammar, others):
    folder, near = site(grammar=grammar, title="Lost"), "licence error 31\n"
    assert findings(folder, near * others + "licence error 790\n") == []
    (finding,) = findings(folder, near * others + "licence error 79\n" + near * others)
    assert finding.evidence[0].line == others + 1


def test_a_shared_message_triggers_an_entry_by_its_fields(site):
    entry = {key: ENTRY[key] for key in ("cause", "explanation")}
    entry |= {"title": "{{ event.status }}", "events": [{"cuda_error": {"status": "INVALID_PC"}}]}
    folder = site(yaml.safe_dump(entry))
    assert findings(folder, "CUDA_ERROR_INVALID_PC\n")[0].title == "INVALID_PC"
    assert [finding.issue for finding in findings(folder, "CUDA_ERROR_ILLEGAL_ADDRESS\n")] != [
        "licence"
    ]


@pytest.mark.parametrize(
    ("keys", "log", "severities"),
    [
        ({}, LOG, ["error"]),
        ({}, LOG + steps(), ["warning"]),
        ({}, f"W0101 10:00:00.000001 7 a.cc:1] {LOG}", ["warning"]),
        ({"ignore_if_survived": True}, LOG + steps(), []),
        ({"survivable": True}, LOG, ["warning"]),
        ({"survivable": True}, traceback(f"RuntimeError: {LOG}"), ["error"]),
        ({"severity": "warning"}, traceback(f"RuntimeError: {LOG}"), ["warning"]),
        ({"cause": "harmless"}, LOG, ["info"]),
    ],
)
def test_severity(site, keys, log, severities):
    assert [finding.severity for finding in findings(site(**keys), log)] == severities


@pytest.mark.parametrize(
    ("log", "literal", "cause"),
    [
        (CUBLAS, "failed to create cublas handle: CUBLAS_STATUS_NOT_INITIALIZED", "no-headroom"),
        (f"RuntimeError: {TORCH_OOM}\n", "RuntimeError: CUDA out of memory. Tried", "workload-too-large"),
    ],
)  # fmt: skip
def test_an_entry_hides_another_rule_only_if_it_says_so(site, log, literal, cause):
    keys = {"grammar": f'start: "{literal}"', "title": "Lost"}
    assert [finding.cause for finding in findings(site(**keys), log)] == ["licence-lost", cause]
    assert [finding.cause for finding in findings(site(**keys, supersedes=cause), log)] == [
        "licence-lost"
    ]


def test_the_more_specific_entry_wins(site):
    exact = {"grammar": 'start: "Lost the licence for solver on" host', "title": "There"}
    log = "Lost the licence for solver on node1\n"
    assert [finding.issue for finding in findings(site(others={"zz": exact}), log)] == ["zz"]
    other_cause = site(others={"zz": exact | {"cause": "node-unlicensed"}})
    assert [finding.issue for finding in findings(other_cause, log)] == ["zz", "licence"]
    conditional = site(others={"zz": exact}, when={"python": ">=3"})
    assert [finding.issue for finding in findings(conditional, log, {"python": "3.12"})] == [
        "licence"
    ]


def test_an_entry_named_like_a_built_in_message_does_not_feed_its_rules(site):
    folder = site(others={"crashed": {"grammar": 'start: "Something else"', "title": "Else"}})
    assert [finding.issue for finding in findings(folder, "Something else\n")] == ["crashed"]


def test_values_are_read_as_they_are_written(site):
    text = yaml.safe_dump(ENTRY) + "fixes:\n- {text: Set., env: {A: off, B: 3.10, C: 010}}\n"
    folder = site("\ufeff" + text.replace("\n", "\r\n"))
    assert findings(folder)[0].fixes[0].env == {"A": "off", "B": "3.10", "C": "010"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"titel": "x"}, "unknown key titel; did you mean title?"),
        ({"title": None}, "title: "),
        ({"grammar": None}, "grammar is missing"),
        ({"version": 2, "novel": "x"}, "version: this logdoctor reads version 1"),
        ({"cause": "gpu-bussy"}, "cause: there is no cause 'gpu-bussy'; did you mean gpu-busy?"),
        ({"title": "{{ prodcut }}"}, "title: there is no field 'prodcut'; did you mean product?"),
        ({"title": "{{ product"}, "title: unexpected end"),
        ({"title": "{{ product | sise }}"}, "title: No filter named 'sise'"),
        ({"references": ["javascript:alert(1)"]}, "references.0: "),
        ({"grammar": 'start: ("Lost'}, "grammar, line 1: syntax error"),
        ({"grammar": 'begin: "Lost the licence"'}, "the rule start is missing"),
        ({"grammar": ENTRY["grammar"] + 'spare: "Other words"'}, "grammar, line 3: spare is not used by start"),
        ({"grammar": 'start: product "lost"\nproduct: _WORD'}, "must begin with a literal"),
        ({"grammar": 'start: "Lost" product\nproduct: /[a-/'}, "is refused by Lark"),
        ({"events": "xids"}, "events: there is no message 'xids'"),
        ({"events": [{"xid": {"cod": "79"}}]}, "events.xid: there is no field 'cod'"),
        ({"when": {"gpu": "A100"}}, "when: unknown key gpu"),
        ({"when": {"framework": "torch"}}, "when.framework.0: 'torch' is none of"),
        ({"when": {"packages": {"torch": "2.6"}}}, "when.packages.torch: '2.6' is not a version range"),
        ({"when": {"variables": {"HF_TOKEN": "*"}}}, "does not record HF_TOKEN"),
        ({"when": {"absent": "xids"}}, "when.absent: "),
        ({"supersedes": "no-devise"}, "supersedes: "),
        ({"alternatives": "no-devise"}, "alternatives: "),
        ({"fixes": [{"env": {"A": "1"}}]}, "fixes.0: text is missing"),
        ({"fixes": [{"text": "x", "env": {"A B": "1"}}]}, "fixes.0.env.A B: "),
        ({"fixes": [{"text": "x", "install": "{{ product }}"}]}, "fixes.0.install.0: "),
        ({"fixes": [{"text": "x", "commands": "a {{ b }}"}]}, "fixes.0.commands: "),
        ({"fixes": [{"use": "upgrade_drivr"}]}, "fixes.0.use: "),
        ({"fixes": [{"use": "upgrade_driver", "with": {"cudda": "12"}}]}, "fixes.0.with: "),
        ({"examples": [{"log": "x", "machine": {"pakages": {}}}]}, "examples.0.machine: pakages"),
        ({"text": "cause: [a"}, "line 1: "),
        ({"text": "- a\n- b"}, "expected keys"),
        ({"text": "title: {{ product }}"}, "line 1: put quotes"),
        ({"text": "title: a\ntitle: b"}, "title: given twice"),
    ],
)  # fmt: skip
def test_an_invalid_entry_fails_at_load_with_its_file_and_key(site, change, message):
    with pytest.raises(logdoctor.LogdoctorError) as raised:
        logdoctor.diagnose("step 1\n", rules=[site(**change)])
    assert "licence.yaml: " in str(raised.value)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("keys", "status", "message"),
    [
        ({"examples": [{"log": LOG, "says": "Lost solver"}, {"log": "x", "matches": False}]}, 0, "2 passed"),
        ({"examples": [{"log": "Found it"}]}, 1, "licence.yaml: examples.0: the entry does not match"),
        ({"examples": [{"log": LOG, "matches": False}]}, 1, "matches, but should not"),
        ({"examples": [{"log": LOG, "says": "Found"}]}, 1, "does not say 'Found'"),
        ({"when": {"os": "macos"}, "examples": [{"log": LOG, "machine": {"system": "linux"}}]}, 1, "has no finding"),
        ({"cause": None}, 2, "licence.yaml: cause: "),
    ],
)  # fmt: skip
def test_the_exit_status_of_test_rules(site, keys, status, message):
    done = cli("test-rules", site(**keys))
    assert (done.returncode, message in (done.stdout + done.stderr).decode()) == (status, True)
