"""Where a watched job runs, as its command and its session show it."""

import pytest

from logdoctor.live.place import place_of_command, place_of_session


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("docker run --gpus all trainer python train.py", ("container", "docker")),
        ("sudo /usr/bin/podman --log-level info run trainer", ("container", "podman")),
        ("docker compose run trainer", ("compose", "docker")),
        ("docker build -t run .", ("image-build", "docker")),
        ("srun singularity exec --nv a.sif python train.py", ("apptainer", "singularity")),
        ("kubectl -n ml logs train", ("kubernetes", "kubectl")),
        ("python train.py --backend docker run", None),
        ("./train.sh run", None),
        ("docker pull trainer", None),
    ],
)
def test_a_command(command, expected):
    place = place_of_command(command.split())
    assert (place and (place.kind, place.name)) == expected


@pytest.mark.parametrize(
    ("env", "kind"),
    [
        ({"JPY_PARENT_PID": "1"}, "notebook-command"),
        ({"SLURM_JOB_ID": "1", "ENVIRONMENT": "BATCH"}, "batch"),
        ({"PBS_ENVIRONMENT": "PBS_BATCH"}, "batch"),
    ],
)
def test_a_session(env, kind):
    assert place_of_session(env).kind == kind


@pytest.mark.parametrize("variable", ["SLURM_JOB_ID", "COLAB_RELEASE_TAG", "JUPYTER_SERVER_ROOT"])
def test_a_terminal_in_an_allocation_or_beside_a_notebook_is_a_shell(variable):
    place = place_of_session({variable: "1"})
    assert place is None or place.kind == "shell"
