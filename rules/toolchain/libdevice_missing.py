from logdoctor.sdk import Advice, Case, Verdict, events, remedies

USUAL_TOOLKIT = "/usr/local/cuda"


def diagnose(case: Case) -> Verdict | None:
    missing = case.all(events.LibdeviceMissing)
    if not missing:
        return None
    known_toolkit = remedies.point_to_toolkit(case)
    guess = remedies.add_flag(case, "name_toolkit", f"--xla_gpu_cuda_data_dir={USUAL_TOOLKIT}")
    may_guess = not case.machine.packages_are_complete
    return Verdict(
        "error" if any(event.form == "fatal" for event in missing) else case.severity_of(missing),
        "certain",
        missing,
        [
            known_toolkit,
            remedies.install_nvcc(case, "install-library"),
            guess if may_guess else None,
            None if known_toolkit else Advice("link_toolkit", "fix-path"),
        ],
        explains=["ptxas-missing"],
    )
