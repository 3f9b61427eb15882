"""The first fix for a job that ran out of memory: its values, and the options that it offers."""

import pytest

import logdoctor
from logdoctor.analysis.sizing import smaller_value
from logdoctor.api import Diagnoser
from logdoctor.environment.model import Watch
from logdoctor.sources import scan_bytes
from tests.support import FIXTURES

TORCH = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate "
FULL = (
    f"{TORCH}64.00 MiB. GPU 0 has a total capacity of 23.64 GiB of which 10.00 MiB is free. "
    "Including non-PyTorch memory, this process has 23.60 GiB memory in use. Of the allocated "
    "memory 23.00 GiB is allocated by PyTorch, and 90.00 MiB is reserved by PyTorch but unallocated.\n"
)
TRACEBACK = 'Traceback (most recent call last):\n  File "main.py", line 9, in <module>\n'
EVALUATING = f'{TRACEBACK}  File "main.py", line 5, in evaluation_loop\n'
NO_CACHE = "ValueError: No available memory for the cache blocks."
RAISE_IT = " Try increasing `gpu_memory_utilization` when initializing the engine.\n"


def finding(log, command=""):
    watch = Watch(command=command.split(), exit_status=1) if command else None

    return Diagnoser.create().report([scan_bytes(log.encode())], watch).findings[0]


def first_fix(log, command=""):
    return finding(log, command).fixes[0].text


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("+ python train.py --lr 1e-3 --batch-size 64 --epochs 3", "`--batch-size`"),
        ("python train.py --train_batch_size=64", "`--train_batch_size`"),
        ("Overrides: ['data.loader.batch_size=64', 'seed=1']", "`data.loader.batch_size`"),
        ("Namespace(eval_batch_size=8, seed=1, train_batch_size=64)", "`train_batch_size`"),
        (f"Namespace({'option=1, ' * 300}batch_size=64)", "`batch_size`"),
        ('{"global_batch_size": 512, "batchSize": 64}', "`batchSize`"),
        ("train_batch_size: 512\nmicro_batch_size_per_gpu: 64", "`micro_batch_size_per_gpu`"),
        ("  BATCH_SIZE: 64", "`BATCH_SIZE`"),
        ("Command '['python', 'a.py', '--batch_size', '64']' failed", "`--batch_size`"),
        ("Instantaneous batch size per device = 64\nTotal batch size = 512", "the batch size"),
        ("num_envs: 64", "`num_envs`"),
    ],
)
def test_the_batch_size_is_read_from_the_log(line, name):
    assert first_fix(f"{line}\n{FULL}").startswith(f"Lower {name} from 64 to 32,")


@pytest.mark.parametrize(
    "line",
    [
        "trying batch_size=64\ntrying batch_size=32",
        "eval_batch_size: 64",
        "global_batch_size: 64",
        "batch_size: 0",
        "    def load(path, batch_size=64):",
        "saving to runs/batch_size=64/model.pt",
    ],
)
def test_a_value_that_may_not_be_the_batch_size_is_not_quoted(line):
    assert first_fix(f"{line}\n{FULL}").startswith("Halve the batch size")


@pytest.mark.parametrize(
    ("arguments", "name"),
    [("--bs 48", "--bs"), ("--config.batch_size=48", "--config.batch_size"), ("batch=48", "batch")],
)
def test_the_command_overrides_the_log_and_shows_nothing_else(arguments, name):
    found = finding(f"batch_size: 64\n{FULL}", f"python train.py --token hunter2 {arguments}")
    assert (
        found.fixes[0].text
        == f"Lower `{name}` from 48 to 24, and halve it again if it still fails."
    )
    assert "hunter2" not in found.model_dump_json()


def test_only_the_last_run_gives_the_batch_size():
    run = f"Loading the data set\nBuilding the model\nbatch_size: SIZE\n{TRACEBACK}{FULL}"
    log = run.replace("SIZE", "64") + run.replace("SIZE", "32")
    assert (
        first_fix(log) == "Lower `batch_size` from 32 to 16, and halve it again if it still fails."
    )


def test_evaluation_lowers_its_own_batch():
    log = f"Namespace(eval_batch_size=256, train_batch_size=8)\n{EVALUATING}{FULL}"
    assert (
        first_fix(log)
        == "Lower `eval_batch_size` from 256 to 128, and halve it again if it still fails."
    )


@pytest.mark.parametrize("shape", ["3,3,512,512", "512,256,3,3", "256,64,1,1", "4096,4096"])
def test_the_shape_of_weights_is_not_taken_for_a_batch(shape):
    log = f"ResourceExhaustedError: OOM when allocating tensor with shape[{shape}] and type float\n"
    assert first_fix(log).startswith("Halve the batch size")


@pytest.mark.parametrize(
    ("value", "share", "expected"),
    [(128, 0.5, 64), (128, 0.24, 16), (96, 0.4, 32), (97, 0.4, 38), (3, 0.5, 1), (2, 0.3, 0)],
)
def test_a_smaller_value_divides_the_present_one_if_it_can(value, share, expected):
    assert smaller_value(value, share) == expected


def test_the_largest_buffers_have_their_shapes_and_source_lines():
    details = finding((FIXTURES / "workload-too-large/peak-buffers.log").read_text()).details
    assert [row.split() for row in details[1:]] == [
        ["16.00", "GiB", "f32[16,16384,16384]", "model.py:40"],
        ["512", "MiB", "f32[16384,8192]"],
    ]


OLD = "RuntimeError: CUDA out of memory. Tried to allocate 2.00 GiB (GPU 0; 16.00 GiB total capacity; 8.00 GiB already allocated; 1.00 GiB free; "
NEW = f"{TORCH}2.00 GiB. GPU 0 has a total capacity of 16.00 GiB of which 1.00 GiB is free. "
UNUSED = "Of the allocated memory 8.00 GiB is allocated by PyTorch, and 6.00 GiB is reserved by PyTorch but unallocated."
ON_LINUX = f"{NEW}Process 42 has 15.00 GiB memory in use. {UNUSED}"
UNMEASURED = "Including non-PyTorch memory, this process has 17179869184.00 GiB memory in use."
SPLIT_HINT = "If reserved memory is >> allocated memory try setting max_split_size_mb"


@pytest.mark.parametrize(
    ("log", "option"),
    [
        (f"{OLD}14.00 GiB reserved in total by PyTorch) {SPLIT_HINT}", "max_split_size_mb:128"),
        (ON_LINUX, "expandable_segments:True"),
        (f"{NEW}{UNUSED}", "max_split_size_mb:128"),
        (ON_LINUX.replace("CUDA", "HIP"), "max_split_size_mb:128"),
        (
            f"expandable_segments not supported on this platform\n{ON_LINUX}",
            "max_split_size_mb:128",
        ),
        (f"{NEW}{UNMEASURED} {UNUSED}", "max_split_size_mb:128"),
    ],
    ids=["1.10 to 2.0", "Linux", "Windows", "ROCm", "refused", "WSL"],
)
def test_pytorch_is_offered_only_an_allocator_option_that_it_has(log, option):
    assert list(finding(f"{log}\n").fixes[0].env.values()) == [option]


@pytest.mark.parametrize(
    "log",
    [
        "CUDA error: out of memory",
        "RuntimeError: CUDNN_STATUS_ALLOC_FAILED",
        "RuntimeError: Triton Error [CUDA]: out of memory",
        "node1:42:43 [0] include/alloc.h:50 NCCL WARN Cuda failure 2 'out of memory'",
        "WARNING: ran out of memory, skipping batch",
    ],
)
def test_a_job_with_no_sign_of_xla_is_not_given_its_variables(log):
    assert [fix.env for fix in finding(f"{log}\n").fixes if fix.env] == []


@pytest.mark.parametrize(("reserved", "cause"), [(4.2, "workload-too-large"), (2.2, "gpu-busy")])
def test_a_desktop_on_a_small_card_is_not_another_job(reserved, cause):
    log = f"RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB (GPU 0; 6.00 GiB total capacity; {reserved} GiB already allocated; 0 bytes free; {reserved} GiB reserved in total by PyTorch)\n"
    assert finding(log).cause == cause


def test_a_pytorch_that_may_have_no_allocator_options_gets_a_smaller_batch_first():
    (only,) = finding(f"{OLD}6.00 GiB cached)\n").fixes
    first, second = finding(f"{OLD}14.00 GiB reserved in total by PyTorch)\n").fixes
    assert only.action == first.action == "reduce-workload"
    assert second.text.startswith("If PyTorch is 1.10 or later")


@pytest.mark.parametrize(
    "log",
    [
        f"{NO_CACHE} The extensible KV cache already takes all device memory\n",
        f"Namespace(gpu_memory_utilization=0.97)\n{NO_CACHE}{RAISE_IT}",
        "RuntimeError: Not enough memory to handle 4096 prefill tokens. You need to decrease `--max-batch-prefill-tokens`\n",
    ],
)
def test_a_server_is_never_told_to_raise_its_share_to_a_lower_one(log):
    assert not any("0.95" in fix.text for fix in finding(log).fixes)


@pytest.mark.parametrize(
    ("log", "argument"),
    [
        ("kv-cache-too-small/least-share", "--mem-fraction-static 0.98"),
        ("kv-cache-too-small/total-tokens", "--max-total-tokens 16384"),
        ("gpu-busy/server-budget", "--gpu-memory-utilization 0.67"),
        ("no-headroom/server-warm-up", "--max-num-seqs 128"),
    ],
)
def test_a_servers_value_is_worked_out(log, argument):
    assert f"`{argument}`" in logdoctor.diagnose(FIXTURES / f"{log}.log").findings[0].fixes[0].text


def test_a_context_length_is_worked_out_from_the_caches_size():
    log = "ValueError: To serve at least one request with the models's max seq len (131072), (16.00 GiB KV cache is needed, which is larger than the available KV cache memory (4.10 GiB).\n"
    assert "`--max-model-len 33536`" in first_fix(log)


def test_a_servers_share_is_lowered_from_its_present_value():
    log = f'{TRACEBACK}  File "/opt/site-packages/vllm/worker.py", line 5, in execute\n{FULL}'
    assert "utilization 0.50`, down from 0.6," in first_fix(
        log, "vllm --gpu-memory-utilization 0.6"
    )


@pytest.mark.parametrize(
    "line",
    [
        "Consider increasing the value of the `num_workers` argument` to `num_workers=15` in the `DataLoader`",
        "Details are lost due to multiprocessing. Rerunning with num_workers=0 may give better error trace.",
    ],
)
def test_a_value_that_a_library_suggests_is_not_the_jobs(line):
    killed = "RuntimeError: DataLoader worker (pid 12) is killed by signal: Killed.\n"
    assert first_fix(f"{line}\n{killed}").startswith("Set the data loader's `num_workers` to 0")
