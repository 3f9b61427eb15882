from logdoctor.sdk import Advice, Case, Verdict

READS = ("container_unfit",)

COMMANDS = {
    "runtime": (
        "sudo apt-get install nvidia-container-toolkit",
        "sudo nvidia-ctk runtime configure --runtime=docker",
        "sudo systemctl restart docker",
    ),
    "cdi": ("sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml",),
    "kubernetes": (
        "sudo nvidia-ctk runtime configure --runtime=containerd --set-as-default",
        "sudo systemctl restart containerd",
    ),
    "hook": (),
    "driver": ("nvidia-smi", "docker context ls"),
    "cgroups": ("sudo nvidia-ctk config --in-place --set nvidia-container-cli.no-cgroups=true",),
}


def diagnose(case: Case) -> Verdict | None:
    unfit = case.messages("container_unfit")
    if not unfit:
        return None
    form = unfit[0].form
    return Verdict(
        "error",
        "likely",
        unfit,
        [Advice("set_up", "expose-gpu", commands=COMMANDS[form], wording=form)],
        alternatives=["no-device"],
        explains=["no-device", "library-missing"],
    )
