"""Reading saved or pasted nvidia-smi output.

The `smi-*` files and `conda-list.txt` are written. The others were recorded on an H100.
"""

import pytest

import logdoctor
from logdoctor.environment.lookup import machine_from, parse_saved
from tests.support import CUBLAS, FALLBACK, MIB, ROOT, cli, smi_table

MACHINES = ROOT / "tests/data/machines"
TOO_LARGE = "XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 12884901888 bytes.\n"
ON_A_24_GIB_CARD = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of 23.64 GiB of which 1.00 GiB is free.\n"


@pytest.mark.parametrize(
    ("name", "memory"),
    [
        ("nvidia-smi.txt", [(0, 81559)]),
        ("nvidia-smi-q.txt", [(0, 81559)]),
        ("nvidia-smi.csv", [(0, 81559)]),
        ("jax-environment-info.txt", [(537, 81559)]),
        ("torch-collect-env.txt", [(None, None)]),
        ("smi-550.txt", [(None, None)]),  # MIG is on, and the slices are cut off
        ("smi-mig-container.txt", [(12, 9984)]),
        ("smi-mig-host-busy.txt", [(12, 9728), (9700, 9728)]),
        ("smi-mig-mixed.txt", [(12, 9728), (80100, 81920)]),
        ("smi-err-cells.txt", [(1, 81920)]),
        ("smi-gb10.txt", [(None, None)]),
        ("smi-mps.txt", [(20000, 23028)]),
        ("smi-wddm.txt", [(11900, 12288)]),
    ],
)
def test_memory(name, memory):
    machine = machine_from(MACHINES / name)
    assert machine.driver
    assert [(g.used and g.used // MIB, g.total and g.total // MIB) for g in machine.gpus] == memory


def test_processes():
    (gpu,) = machine_from(MACHINES / "jax-environment-info.txt").gpus
    assert [(process.pid, process.name, process.used) for process in gpu.processes] == [
        (649, "python3", 528 * MIB)
    ]


@pytest.mark.parametrize(
    ("name", "packages"),
    [
        ("pip-list.txt", {"jax": "0.11.2", "jaxlib": "0.11.2", "nvidia-cudnn-cu13": "9.19.0.56"}),
        ("conda-list.txt", {"jaxlib": "0.5.2+cuda126", "torch": "2.0.1+cuda126"}),
        ("torch-collect-env.txt", {"torch": "2.11.0+cu130"}),
    ],
)
def test_package_lists(name, packages):
    assert machine_from(MACHINES / name).packages.items() >= packages.items()


@pytest.mark.parametrize(
    ("name", "total"), [("smi-mig-host.txt", 9728 * MIB), ("smi-mig-host-busy.txt", None)]
)
def test_a_job_has_its_slice_or_an_unknown_one(name, total):
    memory = logdoctor.diagnose(TOO_LARGE, gpu=MACHINES / name).root_cause.memory
    assert (memory and memory.total) == total


def test_forward_compatibility_is_not_a_driver_too_old():
    log = "jax-cuda13-plugin==0.11.2\n" + (MACHINES / "smi-compat.txt").read_text()
    assert logdoctor.diagnose(log).root_cause is None


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("Failed to initialize NVML: Driver/library version mismatch", "driver-mismatch"),
        ("NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.", "no-device"),
        ("Unable to determine the device handle for GPU0000:3B:00.0: Unknown Error", "hardware-fault"),
    ],
)  # fmt: skip
def test_nvidia_smis_own_error_is_a_state(error, cause, tmp_path):
    (tmp_path / "smi.txt").write_text(error + "\n")
    report = logdoctor.diagnose("RuntimeError: No visible GPU devices.\n", gpu=tmp_path / "smi.txt")
    assert report.root_cause.cause == cause
    assert error in report.notes[0]


def test_a_table_that_cannot_be_read_gets_a_note():
    heading = smi_table((1, 16384)).splitlines()[0]
    assert "no GPU was read" in logdoctor.diagnose(f"{CUBLAS}{heading}\n").notes[0]


def test_a_table_that_contradicts_the_log_gets_a_note():
    report = logdoctor.diagnose(ON_A_24_GIB_CARD + smi_table((16000, 16384)))
    assert "another machine" in report.notes[0]
    assert report.root_cause.memory is None or report.root_cause.memory.total > 16384 * MIB


def test_one_commenters_gpu_does_not_explain_anothers_error():
    other = smi_table((16000, 16384), processes=[(0, 7, "hog", 16000)]).replace("550.54", "535.10")
    thread = CUBLAS + smi_table((10, 16384)) + "\nSame here:\n" + other + FALLBACK
    text = cli("check", "-", stdin=thread).stdout.decode()
    assert "more than one machine" in text
    assert "hog" not in text
    assert "cpu-only-build" not in text


def test_quoted_source_is_not_output():
    source = 'if failed:\n    raise RuntimeError(\n        "No visible GPU devices."\n    )\n'
    assert logdoctor.diagnose(source).findings == []


HEADING = "index, name, driver_version, memory.total [MiB], memory.used [MiB]\n"
ROWS = ["0, Tesla T4, 550.54.15, 15360 MiB, 14000 MiB\n", "1, Tesla T4, 550.54.15, 15360 MiB, 3 MiB\n"]  # fmt: skip
CSV = HEADING + "".join(ROWS)
NO_UNITS = CSV.replace(" MiB", "")
CSV_FORMS = {
    "padded cells": CSV.replace(", ", "  ,  "),
    "padded numbers": NO_UNITS.replace(", ", " , "),
    "indented": "".join(f"  {line} \n" for line in CSV.splitlines()),
    "blank rows": CSV.replace("\n", "\n\n"),
    "a row of spaces": HEADING + "   \n".join(ROWS),
    "rows of commas": HEADING + ",,,,\n".join([*ROWS, ""]),
    "semicolons": NO_UNITS.replace(", ", ";"),
    "tabs": CSV.replace(", ", "\t"),
    "quoted": "".join('"' + line.replace(", ", '","') + '"\n' for line in CSV.splitlines()),
    "decimal points": NO_UNITS.replace("15360", "15360.0"),
    "thousands": NO_UNITS.replace("15360", '"15,360"'),
    "no index": CSV.replace("index, ", "").replace("0, T", "T").replace("1, T", "T"),
    "a loop": HEADING + "".join(ROWS).replace("14000", "1") + "".join(ROWS),
    "then the processes": f"{CSV}pid, used_gpu_memory [MiB]\n77, 13990 MiB\n",
    "two queries": "index, name, driver_version, memory.total [MiB]\n0, Tesla T4, 550.54.15, 15360 MiB\n1, Tesla T4, 550.54.15, 15360 MiB\nmemory.used [MiB]\n14000 MiB\n3 MiB\n",
    "then other commas": f"{CSV}\nepoch 1, step 2, loss 3, lr 4, time 5\n",
}


@pytest.mark.parametrize("form", CSV_FORMS)
def test_forms_of_the_csv(form):
    machine = parse_saved(CSV_FORMS[form].encode(), "gpus.csv")
    assert [(g.index, g.name, g.total // MIB, g.used // MIB) for g in machine.gpus] == [
        (0, "Tesla T4", 15360, 14000),
        (1, "Tesla T4", 15360, 3),
    ]
    assert (machine.driver, machine.notes) == ("550.54.15", ())


@pytest.mark.parametrize("row", ["1, Tesla T4, 550.54.15, 153", "1, T4, 550.54.15, 15.360, 3"])
def test_a_row_that_cannot_be_read_gets_a_note(row):
    machine = parse_saved(f"{HEADING}{ROWS[0]}{row}\n".encode(), "gpus.csv")
    assert len(machine.gpus) == 1 and machine.notes[0].endswith(row)


@pytest.mark.parametrize(("cell", "capability"), [("7,5", "7.5"), ("9", "9.0"), ("[N/A]", None)])
def test_a_capability_as_a_spreadsheet_writes_it(cell, capability):
    (gpu,) = parse_saved(f"name;compute_cap\nT4;{cell}\n".encode(), "gpus.csv").gpus
    assert gpu.capability == capability


def test_a_long_csv_says_where_it_was_cut():
    machine = parse_saved((HEADING + "".join(ROWS * 50)).encode(), "gpus.csv")
    assert len(machine.gpus) == 2 and "first 24 rows" in machine.notes[0]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_an_error_below_the_csv_is_not_a_row(gap):
    error = ON_A_24_GIB_CARD.replace("free.", "free. Of that, 1 GiB is cached.")
    assert logdoctor.diagnose(CSV + gap + error).root_cause


@pytest.mark.parametrize("name", ["smi-full.txt", "smi-mig-mixed.txt", "nvidia-smi-q.txt"])
def test_a_double_spaced_paste(name):
    data = (MACHINES / name).read_bytes()
    assert parse_saved(data.replace(b"\n", b"\n\n"), name).gpus == parse_saved(data, name).gpus


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["snapshot.json", "nvidia-smi.csv"])
def test_saved_state_in_other_encodings(name, encoding):
    data = (MACHINES / name).read_text().encode(encoding)
    assert parse_saved(data, name) == machine_from(MACHINES / name)


def test_a_csv_row_as_wide_as_its_heading_is_not_a_wrapped_line():
    heading = "index, name, memory.total [MiB], memory.used [MiB]"
    row = "0, {}, 15360 MiB, 14000 MiB"
    row = row.format("Tesla T4".ljust(len(heading) - len(row) + 2, "0"))
    (gpu,) = parse_saved(f"{heading}\n{row}\n".encode(), "gpus.csv").gpus
    assert gpu.used == 14000 * MIB
