"""Exceptions that no rule knows. The logs are written."""

import pytest

import logdoctor
from tests.runs.logs import causes, steps, traceback
from tests.support import CUBLAS, cli, smi_table

NESTED = """tensorflow.python.framework.errors_impl.InvalidArgumentError: Graph execution error:

2 root error(s) found.
  (0) INVALID_ARGUMENT:  logits and labels must have the same first dimension
\t [[{{node loss}}]]
  (1) CANCELLED:  Function was cancelled before it was started
0 successful operations.
"""
TORCHRUN = """W0301 10:00:01.000000 9 torch/distributed/elastic/multiprocessing/api.py:897] Sending process 10 closing signal SIGTERM
E0301 10:00:02.000000 9 torch/distributed/elastic/multiprocessing/api.py:869] failed (exitcode: 1) local_rank: 1 (pid: 11) of binary: python
""" + traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ", "torch")


def only_failure(log):
    (failure,) = logdoctor.diagnose(log).unexplained
    return failure


def test_the_last_frame_in_the_users_code_is_shown():
    frame = only_failure(traceback("KeyError: 'labels'")).frame
    assert (frame.path, frame.line, frame.code) == ("/home/user/train.py", 12, "loss = step(batch)")


def test_tensorflows_nested_errors_are_part_of_the_message():
    assert "must have the same first dimension" in only_failure(traceback(NESTED)).text


@pytest.mark.parametrize(
    "after",
    ["wandb: Waiting for W&B process to finish... (failed 1).", "Job ended at 10:00", "done"],
)
def test_later_output_is_not_joined_to_the_message(after):
    assert (
        only_failure(f"{traceback('ValueError: bad shape')}{after}\n").text
        == "ValueError: bad shape"
    )


def test_the_last_exception_of_a_chain_is_shown():
    between = "\nDuring handling of the above exception, another exception occurred:\n\n"
    log = traceback("KeyError: 'a'") + between + traceback("ValueError: no such key")
    assert only_failure(log).text == "ValueError: no such key"


def test_the_errors_of_launchers_and_peers_are_folded_in():
    peer = "RuntimeError: [gloo/transport/tcp/pair.cc:553] Connection closed by peer"
    log = traceback("KeyError: 'x'", prefix="[rank1]: ") + traceback(peer, prefix="[rank0]: ")
    failure = only_failure(log + TORCHRUN)
    assert (failure.text, failure.ranks) == ("KeyError: 'x'", [1])
    assert causes(logdoctor.diagnose(log + TORCHRUN)) == []


@pytest.mark.slow
def test_the_same_bug_on_every_rank_is_shown_once():
    log = "".join(traceback("KeyError: 'x'", prefix=f"[rank{n}]: ") for n in range(4096))
    assert only_failure(log).ranks == list(range(4096))


def test_an_unexplained_failure_comes_before_warnings():
    text = cli("check", "-", stdin=CUBLAS + steps() + traceback("KeyError: 'x'")).stdout.decode()
    assert text.index("has no rule for this") < text.index("warning[no-headroom]")
    assert "No known GPU problem" not in text


def test_markdown_has_the_details_for_a_bug_report():
    log = smi_table((900, 16384)) + "jax==0.4.30\n" + traceback("TypeError: bad dtype", "jax")
    text = cli("check", "--format", "markdown", "-", stdin=log).stdout.decode()
    wanted = [
        "TypeError: bad dtype",
        "train.py:12",
        "0.4.30",
        "3.12",
        "550.54.15",
        "V100",
        "900 MiB",
    ]
    assert [detail for detail in wanted if detail not in text.replace("\\", "")] == []


@pytest.mark.parametrize(
    ("message", "issue"),
    [
        (
            "_pickle.UnpicklingError: Weights only load failed.\n"
            "Please file an issue with the following: WeightsUnpickler error: \n\n"
            "Unsupported operand 118",
            "checkpoint-is-placeholder",
        ),
        (
            "torch.distributed.checkpoint.api.CheckpointException: CheckpointException ranks:dict_keys([0])\n"
            "Traceback (most recent call last): (RANK 0)\n"
            '  File "/v/site-packages/torch/distributed/checkpoint/utils.py", line 193, in reduce_scatter\n'
            "RuntimeError: Missing key in checkpoint state_dict: net.weight.",
            "distributed-checkpoint-differs",
        ),
    ],
    ids=["announced by a sentence", "in another rank's traceback"],
)
def test_a_known_cause_further_down_in_the_message_explains_the_exception(message, issue):
    report = logdoctor.diagnose(traceback(message, "torch"))
    assert (report.root_cause.issue, report.unexplained) == (issue, [])
