"""Edits to the user's code, for a name or keyword that a library removed."""

import subprocess
from dataclasses import replace

import pytest

from logdoctor.api import Diagnoser
from logdoctor.environment.model import Machine, Source, Watch
from logdoctor.sources import scan_bytes

PACKAGES = {
    "jax": "0.10.2",
    "jaxlib": "0.10.2",
    "keras": "3.10.0",
    "lightning": "2.5.0",
    "numpy": "2.4.0",
    "scipy": "1.16.0",
    "tensorflow-cpu": "2.19.0",
    "torch": "2.8.0",
    "transformers": "4.57.0",
}
TREE_MAP = "AttributeError: module 'jax' has no attribute 'tree_map'"
KERAS_LR = "ValueError: Argument(s) not recognized: {'lr': 0.1}"
ADAMW = "ImportError: cannot import name 'AdamW' from 'transformers'"


def rejected(function, keyword):
    return f"TypeError: {function}() got an unexpected keyword argument '{keyword}'"


def missing(name):
    module, _, attribute = name.rpartition(".")
    return f"AttributeError: module '{module}' has no attribute '{attribute}'"


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path / "job.py")


class Job:
    """A program that fails at the line that ends with `#!`."""

    def __init__(self, path):
        self.path = path

    def report(self, code, error, *, library=None, watched=True, system="linux", **packages):
        lines = code.splitlines()
        number = next(n for n, line in enumerate(lines, 1) if line.endswith("#!"))
        self.path.write_text(code.replace("#!", "") + "\n")
        log = f'Traceback (most recent call last):\n  File "{self.path}", line {number}, in <module>\n'
        log += f"    {lines[number - 1].removesuffix('#!').strip()}\n"
        if library:
            log += f'  File "/venv/lib/python3.11/site-packages/{library}/a.py", line 1, in f\n'
        scans = [scan_bytes(f"{log}{error}\n".encode(), "log")]
        if not watched:
            return Diagnoser.create().report(scans)
        machine = Machine(packages=PACKAGES | packages, system=system, python="3.11")
        source = Source(str(self.path), self.path.read_text())
        watch = Watch(exit_status=1, failing_files=(source,))
        return replace(Diagnoser.create(), machine=machine).report(scans, watch)

    def first_fix(self, *arguments, **options):
        report = self.report(*arguments, **options)
        assert report.error is None
        (finding,) = report.findings
        assert finding.cause == "package-mismatch"
        return finding.fixes[0]

    def ported(self, *arguments, **options):
        """Return the program after the first fix's edits and commands."""
        fix = self.first_fix(*arguments, **options)
        assert fix.action == "fix-code"
        lines = self.path.read_text().splitlines()
        for edit in sorted(fix.edits, key=lambda edit: -edit.line):
            old = slice(edit.line - 1, edit.line - 1 + len(edit.old.splitlines()))
            assert lines[old] == edit.old.splitlines()
            lines[old] = edit.new.splitlines()
        self.path.write_text("\n".join(lines) + "\n")
        for command in fix.commands:
            subprocess.run(command, shell=True, check=True)
        return self.path.read_text().rstrip("\n")

    def has_edits(self, *arguments, **options):
        findings = self.report(*arguments, **options).findings
        return any(fix.edits for finding in findings for fix in finding.fixes)


PORTS = {
    "every use that would fail next": (
        "import jax, numpy as np\njax.tree_map(f, x)#!\ny = np.float(np.float32(np.Inf))\njax.tree_leaves(y)",
        TREE_MAP,
        "import jax, numpy as np\njax.tree.map(f, x)\ny = float(np.float32(np.inf))\njax.tree.leaves(y)",
    ),
    "an import keeps its local name": (
        "from jax import jit, tree_map#!\ntree_map(f, x)",
        "ImportError: cannot import name 'tree_map' from 'jax'",
        "from jax import jit\nfrom jax.tree import map as tree_map\ntree_map(f, x)",
    ),
    "a module that needs its own import": (
        "import jax\np = jax.core.Primitive('p')#!\nq = jax.core.Var, 'é'",
        missing("jax.core.Primitive"),
        "import jax\nimport jax.extend.core\np = jax.extend.core.Primitive('p')\nq = jax.extend.core.Var, 'é'",
    ),
    "a module that is gone": (
        "import jax\nfrom jax.experimental import maps#!\nmesh = maps.Mesh(devices, 'x')",
        "ImportError: cannot import name 'maps' from 'jax.experimental'",
        "import jax\nmesh = jax.sharding.Mesh(devices, 'x')",
    ),
    "a name inside a module that is gone": (
        "from jax.config import config#!\nconfig.update('jax_enable_x64', True)",
        "ModuleNotFoundError: No module named 'jax.config'",
        "from jax import config\nconfig.update('jax_enable_x64', True)",
    ),
    "another package": (
        "def f(x):\n    import scipy.linalg\n    return scipy.linalg.tril(x)#!",
        missing("scipy.linalg.tril"),
        "def f(x):\n    import scipy.linalg\n    import numpy\n    return numpy.tril(x)",
    ),
    "an expression": (
        "from torch._six import inf, string_classes#!",
        "ModuleNotFoundError: No module named 'torch._six'",
        "from math import inf\nstring_classes = (str, bytes)",
    ),
    "a call that needs more": (
        "import numpy as np\nfound = np.in1d(a, b)#!",
        missing("numpy.in1d"),
        "import numpy as np\nfound = np.isin(a, b).ravel()",
    ),
    "defaults that differ": (
        "from transformers import AdamW#!\na = AdamW(weights, lr=rate)\nb = AdamW(weights, eps=1e-8)",
        ADAMW,
        "from torch.optim import AdamW\na = AdamW(weights, lr=rate, eps=1e-6, weight_decay=0.0)\nb = AdamW(weights, eps=1e-8, weight_decay=0.0)",
    ),
    "keywords on several lines": (
        "import jax.numpy as jnp\njnp.clip(#!\n    x,\n    a_min=0,\n    a_max=1,\n)\nother(a_min=0)",
        rejected("clip", "a_min"),
        "import jax.numpy as jnp\njnp.clip(\n    x,\n    min=0,\n    max=1,\n)\nother(a_min=0)",
    ),
    "a keyword that is dropped": (
        "from torch.optim import lr_scheduler as s\ns.ReduceLROnPlateau(o, verbose=True, patience=2)#!\ns.StepLR(o, 1, verbose=True)",
        rejected("ReduceLROnPlateau.__init__", "verbose"),
        "from torch.optim import lr_scheduler as s\ns.ReduceLROnPlateau(o, patience=2)\ns.StepLR(o, 1)",
    ),
    "a subclass": (
        "class Mine(Base): ...\nMine(evaluation_strategy='epoch')#!",
        rejected("TrainingArguments.__init__", "evaluation_strategy"),
        "class Mine(Base): ...\nMine(eval_strategy='epoch')",
    ),
    "a keyword whose value decides": (
        "import lightning.pytorch as pl\npl.Trainer(gpus=0)#!\npl.Trainer(gpus=2)",
        rejected("Trainer.__init__", "gpus"),
        'import lightning.pytorch as pl\npl.Trainer(accelerator="cpu")\npl.Trainer(accelerator="gpu", devices=2)',
    ),
    "a rate that decays": (
        "import tensorflow as tf\ntf.keras.optimizers.SGD(lr=0.1, decay=1e-6, momentum=0.9)#!",
        KERAS_LR,
        "import tensorflow as tf\ntf.keras.optimizers.SGD(learning_rate=tf.keras.optimizers.schedules.InverseTimeDecay(0.1, 1, 1e-6), momentum=0.9)",
    ),
    "a renamed class and its keyword": (
        "import tensorflow as tf\ntf.keras.optimizers.legacy.Adam(lr=0.1)#!",
        "ImportError: `keras.optimizers.legacy` is not supported in Keras 3.",
        "import tensorflow as tf\ntf.keras.optimizers.Adam(learning_rate=0.1)",
    ),
    "a name that only tf.keras keeps": (
        "from keras import backend as K\nK.mean(K.square(x))#!",
        missing("keras.api.backend.mean"),
        "from tensorflow.keras import backend as K\nK.mean(K.square(x))",
    ),
    "TensorFlow 1": (
        "import tensorflow as tf\nx = tf.log(y)#!\ntf.Session().run(x)",
        missing("tensorflow.log"),
        "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\nx = tf.log(y)\ntf.Session().run(x)",
    ),
    "one old name in code for TensorFlow 2": (
        "import tensorflow as tf\nx = tf.log(y)#!",
        missing("tensorflow.log"),
        "import tensorflow as tf\nx = tf.math.log(y)",
    ),
    "a move that only the message states": (
        "import jax\njax.core.Novel()#!",
        "AttributeError: jax.core.Novel was removed in JAX v0.10.0. Use jax.errors.Novel instead.",
        "import jax\njax.errors.Novel()",
    ),
}


@pytest.mark.parametrize(("code", "error", "expected"), PORTS.values(), ids=PORTS)
def test_the_first_fix_ports_the_file(job, code, error, expected):
    assert job.ported(code, error) == expected


UNSAFE = {
    "an argument with no equivalent": ("from transformers import AdamW#!\nAdamW(w, correct_bias=False)", ADAMW),
    "unknown arguments": ("from transformers import AdamW#!\nAdamW(w, **options)", ADAMW),
    "a class that is called elsewhere": ("from transformers import AdamW#!\nmake(AdamW)", ADAMW),
    "a decay that would be ignored": ("import keras\nkeras.optimizers.Adam(lr=0.1)#!\nkeras.optimizers.Adam(0.1, decay=0.1)", KERAS_LR),
    "tf.contrib": ("import tensorflow as tf\ntf.Session()#!\ntf.contrib.slim", missing("tensorflow.Session")),
    "a typo in a module that moved": ("from keras import backend as K\nK.maen(x)#!", missing("keras.backend.maen")),
    "the program's own function": ("def clip(x): ...\nclip(1, a_max=2)#!", rejected("clip", "a_max")),
    "a stated replacement with another name": ("import jax\njax.device_put_replicated(x, d)#!", "AttributeError: jax.device_put_replicated is deprecated; use jax.device_put instead."),
}  # fmt: skip


@pytest.mark.parametrize(("code", "error"), UNSAFE.values(), ids=UNSAFE)
def test_no_edit_changes_the_meaning(job, code, error):
    assert not job.has_edits(code, error)


def test_a_name_that_still_exists_is_left_alone(job):
    code = "import jax, numpy as np\nnp.float(1)#!\njax.tree_map(f, np.Inf)"
    ported = job.ported(code, missing("numpy.float"), jax="0.4.30", numpy="1.26.4")
    assert ported == "import jax, numpy as np\nfloat(1)\njax.tree_map(f, np.Inf)"


def test_a_librarys_use_is_not_the_users(job):
    code = "import jax, flax\nflax.f(jax.tree_map)#!"
    assert not job.has_edits(code, TREE_MAP, library="flax")
    assert job.has_edits(code, TREE_MAP, library="jax")


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_lines_that_the_job_did_not_print_stay_out_of_the_report(job, system):
    code = """import jax
from huggingface_hub import hf_hub_download
jax.tree_map(f, x)#!
jax.tree_map(unprinted_name, "secret-text")  # secret comment
hf_hub_download(
    use_auth_token="secret",
)"""
    report = job.report(code, TREE_MAP, system=system, **{"huggingface-hub": "1.1.0"})
    fix = report.findings[0].fixes[0]
    assert [edit.line for edit in fix.edits] == [3]
    assert "secret" not in report.model_dump_json()
    assert "unprinted_name" not in report.model_dump_json()
    assert (
        ("Change lines 4 and 6 by hand" in fix.text) == (system == "windows") == (not fix.commands)
    )


def test_a_short_string_in_a_changed_call_stays_out_of_the_report(job):
    code = 'import jax\njax.tree_map(f, x)#!\njax.numpy.clip(\n    x,\n    a_max=limit(pwd="sesame"),\n)'
    assert "sesame" not in job.report(code, TREE_MAP).model_dump_json()
    assert ' max=limit(pwd="sesame"),' in job.ported(code, TREE_MAP)


def test_a_file_that_differs_from_the_traceback_is_not_quoted(job):
    log = f'Traceback (most recent call last):\n  File "a.py", line 2, in <module>\n    jax.tree_map(f, x)\n{TREE_MAP}\n'
    watch = Watch(failing_files=(Source("a.py", "import jax\njax.tree_map(private, x)\n"),))
    report = Diagnoser.create().report([scan_bytes(log.encode(), "log")], watch)
    assert report.findings[0].fixes[0].edits == []


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("for x in jax.tree_map(f, y):#!", TREE_MAP, "replace `jax.tree_map` with `jax.tree.map`"),
        ("np.float(1)#!", missing("numpy.float"), "replace `np.float` with `float`"),
        ("from transformers import AdamW#!", ADAMW, "`torch.optim.AdamW(..., eps=1e-6, weight_decay=0.0)`"),
        ("opt = Adam(lr=0.1)#!", KERAS_LR, "replace `lr=` with `learning_rate=`"),
        ("opt = SGD(lr=0.1, decay=d)#!", KERAS_LR, "InverseTimeDecay(X, 1, Y)"),
        ("a = TrainingArguments(#!", rejected("TrainingArguments.__init__", "evaluation_strategy"), "`eval_strategy=`"),
    ],
)  # fmt: skip
def test_a_saved_log_gets_the_replacement_in_words(job, code, error, words):
    fix = job.first_fix(code, error, watched=False)
    assert (fix.action, fix.edits, fix.commands) == ("fix-code", [], [])
    assert words in fix.text
    assert "job.py:1" in fix.text


def test_a_keyword_that_is_too_new_needs_an_upgrade(job):
    code = "import transformers\ntransformers.TrainingArguments(eval_strategy='no')#!"
    error = rejected("TrainingArguments.__init__", "eval_strategy")
    assert "transformers>=4.41" in job.first_fix(code, error, watched=False).commands[-1]


def test_a_known_issues_edit_is_a_diff_of_the_printed_line(job):
    code = "dense = counts.A + counts.Alpha#!\nother = counts.A"
    error = "AttributeError: 'csr_matrix' object has no attribute 'A'"
    assert job.ported(code, error) == "dense = counts.toarray() + counts.Alpha\nother = counts.A"
    assert not job.has_edits(code, error, library="scanpy")


def test_a_pin_is_low_enough_for_the_files_other_names(job):
    code = "from jax.experimental import host_callback#!\nhost_callback.id_print(x)"
    error = "ImportError: cannot import name 'host_callback' from 'jax.experimental'"
    assert "jax==0.4.34" in job.first_fix(code, error).commands[-1]


def test_a_library_gets_the_replacement_if_no_earlier_release_can_be_installed():
    log = f"""Traceback (most recent call last):
  File "/venv/lib/python3.12/site-packages/tracking/a.py", line 4, in f
{missing("numpy.float")}
"""
    (finding,) = Diagnoser.create().report([scan_bytes(log.encode(), "log")]).findings
    assert finding.fixes[0].text.startswith("In tracking, replace `np.float` with `float`.")


def test_a_methods_keywords_are_changed_on_the_failing_line(job):
    code = "model.fit(data, workers=4, use_multiprocessing=True, epochs=2)#!"
    error = rejected("TensorFlowTrainer.fit", "workers")
    assert job.ported(code, error, library="keras") == "model.fit(data, epochs=2)"


def test_a_class_from_the_projects_own_module_is_not_a_librarys(job):
    code = "from engine import Trainer\nTrainer(model, gpus=2)#!"
    assert job.report(code, rejected("Trainer.__init__", "gpus")).findings == []


def test_a_common_name_alone_does_not_prove_the_library(job):
    code, error = "net = Transformer(8, bias=False)#!", rejected("Transformer.__init__", "bias")
    (finding,) = job.report(code, error, watched=False).findings
    assert finding.confidence == "possible"
    assert finding.fixes[0].text.startswith("If `Transformer` comes from torch:")
    (named,) = job.report(code.replace("= ", "= torch.nn.", 1), error, watched=False).findings
    assert named.confidence == "certain"


def test_a_keyword_that_the_installed_release_takes_is_not_replaced(job):
    code, error = "Trainer(tokenizer=words)#!", rejected("Trainer.__init__", "tokenizer")
    assert job.report(code, error, transformers="4.40.0").findings == []


def test_a_known_issues_edit_leaves_other_objects_alone(job):
    error = "AttributeError: 'csr_matrix' object has no attribute 'A'"
    assert not job.has_edits("y = counts.A @ system.A#!", error)
    error = "AttributeError: '_SingleProcessDataLoaderIter' object has no attribute 'next'"
    assert job.has_edits("batch = batches.next()#!", error)
    assert not job.has_edits("batch = prefetcher.next()#!", error, library="basicsr")
