from logdoctor.sdk import Advice, Case, Verdict, events, remedies

KERNEL_FAULTS = (
    "ILLEGAL_ADDRESS",
    "ILLEGAL_INSTRUCTION",
    "MISALIGNED_ADDRESS",
    "INVALID_ADDRESS_SPACE",
    "INVALID_PC",
    "HARDWARE_STACK_ERROR",
    "LAUNCH_FAILED",
)
PROGRAM_XIDS = (13, 31, 43)


def diagnose(case: Case) -> Verdict | None:
    asserts: list[events.Event] = [*case.all(events.KernelAssertion), *case.cuda("ASSERT")]
    xids = [each for each in case.all(events.Xid) if each.code in PROGRAM_XIDS]
    evidence = [*asserts, *case.cuda(*KERNEL_FAULTS), *xids]
    if not evidence:
        return None
    blocking = Advice("blocking", "investigate", env={"CUDA_LAUNCH_BLOCKING": "1"})
    return Verdict(
        "error",
        "certain" if asserts else "likely",
        evidence,
        [
            Advice("check_indices", "fix-code"),
            blocking,
            None if asserts else remedies.align_versions(case),
        ],
        alternatives=["hardware-fault"],
        facts={"is_assert": bool(asserts)},
    )
