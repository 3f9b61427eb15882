"""A site's own grammars and Python rules, and the errors that are reported for them."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

import logdoctor
from tests.support import CUBLAS, ROOT, SITE_LOG, cli, first_report

EXAMPLE = ROOT / "docs/site-rules"
GRAMMAR = 'licence_lost: "Lost the licence for" product\nproduct: _WORD\n'
RULE = """\
from logdoctor.sdk import Verdict, events
def diagnose(case):
    found = case.messages("licence_lost")
    return Verdict("error", "certain", found) if found else None
"""
TEMPLATE = "{% block title %}Lost {{ evidence[0].fields.product }}{% endblock %}{% block explanation %}.{% endblock %}"
LOG = "Lost the licence for solver\n"


def site(folder, grammar=GRAMMAR, rule=RULE, template=TEMPLATE):
    for name, text in {"site.lark": grammar, "licence.py": rule, "licence.j2": template}.items():
        if text is not None:
            (folder / name).write_text(text)
    return folder


def titles(folder, log=LOG):
    report = logdoctor.diagnose(log, rules=[folder])
    assert report.error is None
    return [finding.title for finding in report.findings]


@pytest.mark.parametrize(
    "arguments", [["check", "-"], ["-q"], ["run", "--", "sh", "-c", "cat >&2; exit 1"]], ids=str
)
def test_the_documented_grammar_in_a_file_a_pipe_and_a_job(arguments):
    done = cli(arguments[0], "--rules", EXAMPLE, "--format", "json", *arguments[1:], stdin=SITE_LOG)
    output = (done.stdout or done.stderr).decode()
    report = first_report(output[output.index("{") :])
    assert report["findings"][0]["title"] == "The file system scratch2 dropped this node"
    (event,) = (event for event in report["events"] if event["kind"] == "storage-evicted")
    assert event["fields"] == {"volume": "scratch2"}


def test_the_page_shows_the_documented_files():
    page = (ROOT / "docs/writing-rules.md").read_text()
    assert all(path.read_text() in page for path in EXAMPLE.glob("storage*"))


def test_workers_need_no_copy_of_the_folder(tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    assert titles(site(folder)) == ["Lost solver"]
    (folder / "site.lark").unlink()
    (tmp_path / "a.log").write_text(LOG)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        (report,) = logdoctor.diagnose_files(
            [tmp_path / "a.log"], executor=executor, rules=[folder]
        )
    assert report.findings[0].title == "Lost solver"


def test_a_sites_grammar_does_not_affect_later_calls(tmp_path):
    assert titles(site(tmp_path)) == ["Lost solver"]
    assert [event.kind for event in logdoctor.diagnose(LOG).events] == ["log-end"]


def test_a_sites_message_may_overlap_a_built_in_one(tmp_path):
    site(tmp_path, 'licence_lost: "failed to create" product\nproduct: _WORD')
    kinds = {event.kind for event in logdoctor.diagnose(CUBLAS, rules=[tmp_path]).events}
    assert kinds >= {"licence-lost", "handle-failed"}


def test_a_grammar_alone_adds_a_wording_to_a_built_in_message(tmp_path):
    site(tmp_path, 'pool_exhausted__status: "the arena cannot spare" requested', None, None)
    report = logdoctor.diagnose("the arena cannot spare 2GiB\n", rules=[tmp_path])
    assert "A request for 2.00 GiB failed" in report.root_cause.explanation


def test_a_grammar_alone_names_a_sites_noise(tmp_path):
    site(tmp_path, 'noise__module_cache: "Rebuilding the module cache"', None, None)
    report = logdoctor.diagnose("Rebuilding the module cache\n", rules=[tmp_path])
    assert report.findings[0].explanation == "module cache (line 1)"


def test_a_sites_own_class_gets_its_messages(tmp_path):
    rule = RULE.replace('messages("licence_lost")', "all(LicenceLost)")
    rule += "class LicenceLost(events.Event):\n    product: str\n"
    assert titles(site(tmp_path, rule=rule, template=TEMPLATE.replace("fields.", ""))) == [
        "Lost solver"
    ]


def test_nested_subrules_and_the_rank(tmp_path):
    grammar = 'licence_lost: "Lost on rank" rank seat\nseat: product "#" _INT\nproduct: _WORD'
    report = logdoctor.diagnose("Lost on rank 7 solver #3\n", rules=[site(tmp_path, grammar)])
    assert report.findings[0].rank == 7
    assert report.events[0].fields == {"rank": "7", "seat": "solver #3", "product": "solver"}


@pytest.mark.parametrize("mark", ["//", "#"])
def test_comments_anywhere_in_a_grammar(mark, tmp_path):
    grammar = f"""
    licence_lost: "Lost the licence for" product {mark} | "commented out" product (
        {mark} the older wording: it's "different"

        | "see http://a/#b for" product
    {mark} product: "nothing"
    product: _WORD
    """
    site(tmp_path, grammar)
    assert titles(tmp_path) == titles(tmp_path, "see http://a/#b for solver\n") == ["Lost solver"]
    assert titles(tmp_path, "commented out solver\n") == []


def test_comments_anywhere_in_a_template(tmp_path):
    template = """{% block title %}Live {# {% endblock %} #}words {#- gone -#} ! {{ "{#" }}{% endblock %}
    {# {% block title %}Dead{% endblock %} #}{% block explanation %}.{% endblock %}"""
    assert titles(site(tmp_path, template=template)) == ["Live words! {#"]


def verdict_with(argument):
    return {"rule": RULE.replace('"certain", found)', f'"certain", found, {argument})')}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"grammar": GRAMMAR + 'nobody_reads: "Some other words"'}, "site.lark:3: nobody_reads is a message that no rule reads"),
        ({"grammar": GRAMMAR + 'pool_exausted: "Some other words"'}, "did you mean pool_exhausted?"),
        ({"grammar": GRAMMAR + "spare: _INT"}, "site.lark:3: spare is a field that no message uses"),
        ({"grammar": GRAMMAR + 'xid: "Some words" product'}, "xid fills product, which Xid does not have"),
        ({"grammar": GRAMMAR + 'xid: "Some words"'}, "which Xid needs"),
        ({"grammar": GRAMMAR + 'no_gpu__visble: "Some words"'}, "is not a form of NoGpu"),
        ({"grammar": GRAMMAR.replace("_WORD", "_WROD")}, "site.lark:2: product uses _WROD, which is not defined"),
        ({"grammar": GRAMMAR.replace('"Lost', '("Lost')}, "site.lark:1: syntax error in: licence_lost"),
        ({"grammar": GRAMMAR.replace('for"', "for")}, "site.lark:1: syntax error"),
        ({"grammar": GRAMMAR.replace("_WORD", "/[a-/")}, "site.lark:1: licence_lost is refused by Lark"),
        ({"grammar": GRAMMAR.replace('"Lost', '_INT "Lost')}, "must begin with a literal"),
        ({"grammar": GRAMMAR + GRAMMAR}, "site.lark:3: licence_lost is defined twice"),
        (verdict_with('grade="specfic"'), "licence.py: line 4: grade 'specfic' is none of"),
        (verdict_with('explains=["gpu-bussy"]'), "explains names no cause 'gpu-bussy'; did you mean gpu-busy?"),
        (verdict_with('(), ["no-devise"] if found else []'), "alternatives names no cause 'no-devise'"),
        ({"rule": RULE.replace('"error"', '"eror"')}, "severity 'eror'"),
        ({"rule": RULE + "class CudaError(events.Event): pass"}, "licence.py: broken rule: TypeError: CudaError is the name of a built-in event"),
        ({"rule": RULE + "class LicenceLost(events.Event): pass"}, "fills product, which LicenceLost does not have"),
        ({"rule": RULE + 'def more(case): case.messages("licence_lots")'}, "no grammar has a message 'licence_lots'"),
        ({"rule": RULE + 'def more(event): event.fields["prodcut"]'}, "did you mean product?"),
        ({"rule": 'READS = ("licence_lost", "xids")\n' + RULE}, "licence.py: READS names no message 'xids'"),
        ({"rule": 'READS = "licence_lost"\n' + RULE}, "READS must be a tuple"),
        ({"rule": 'APPLIES_TO = ("torch",)\n' + RULE}, "'torch' is none of jax"),
        ({"template": TEMPLATE + "{% block check %}{% if %}{% endblock %}"}, "licence.j2:1: Expected an expression"),
        ({"template": TEMPLATE + TEMPLATE}, "licence.j2: block title is defined twice"),
    ],
)  # fmt: skip
def test_an_invalid_rule_fails_at_load(change, message, tmp_path):
    with pytest.raises(logdoctor.LogdoctorError) as raised:
        logdoctor.diagnose("step 1\n", rules=[site(tmp_path, **change)])
    assert message in str(raised.value)


def test_an_invalid_rule_exits_2_with_one_line(tmp_path):
    done = cli("check", "--rules", site(tmp_path, GRAMMAR + "oops ?!"), "-", stdin="step 1\n")
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, str(tmp_path / "site.lark") in line) == (2, True)


def test_a_computed_value_is_checked_at_run_time(tmp_path):
    site(tmp_path, **verdict_with('grade="VAGE".lower()'))
    report = logdoctor.diagnose(LOG + CUBLAS, rules=[tmp_path])
    assert "licence.py: the rule failed: ValueError: grade 'vage'" in report.error
    assert report.root_cause.cause == "no-headroom"


def test_a_rule_with_reads_is_imported_only_when_needed(tmp_path):
    site(tmp_path, rule='READS = (\n    "licence_lost",  # (see above)\n)\n1 / 0\n' + RULE)
    assert titles(tmp_path, "step 1\n") == []
    assert "licence.py: broken rule" in logdoctor.diagnose(LOG, rules=[tmp_path]).error
    assert cli("explain", "--rules", tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("sign", "fires"), [("", True), ("jaxlib==0.4.30\n", True), ("torch==2.6.0\n", False)]
)
def test_a_rule_says_what_it_applies_to(sign, fires, tmp_path):
    site(tmp_path, rule='APPLIES_TO = ("jax", "cuda")\n' + RULE)
    assert titles(tmp_path, sign + LOG) == (["Lost solver"] if fires else [])


def test_a_misspelt_alternative_of_a_shortage_is_found_before_that_code_runs(tmp_path):
    rule = (
        RULE
        + 'def claim(found):\n    return found.with_cause("licence", "likely", ["fragmentaton"])\n'
    )
    done = cli("test-rules", site(tmp_path, rule=rule))
    assert done.returncode == 2
    assert b"did you mean fragmentation?" in done.stderr
