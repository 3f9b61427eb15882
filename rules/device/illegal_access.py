"""Report a CUDA kernel that crashed or failed an assertion, after which every CUDA call fails."""

from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("cuda_error", "cudnn_reason", "kernel_assertion", "library_error", "xid")

KERNEL_FAULTS = (
    "ILLEGAL_ADDRESS",
    "ILLEGAL_INSTRUCTION",
    "MISALIGNED_ADDRESS",
    "INVALID_ADDRESS_SPACE",
    "INVALID_PC",
    "HARDWARE_STACK_ERROR",
    "LAUNCH_FAILED",
)
SOFTWARE_XIDS = (13, 31, 43)
BLOCKING = Advice("blocking", "investigate", env={"CUDA_LAUNCH_BLOCKING": "1"}, applies_to=["cuda"])


def diagnose(case: Case) -> Verdict | None:
    assertions: list[events.Event] = [*case.all(events.KernelAssertion), *case.cuda("ASSERT")]
    xids = [xid for xid in case.all(events.Xid) if xid.code in SOFTWARE_XIDS]
    crashes: list[events.Event] = [*case.cuda(*KERNEL_FAULTS), *xids]
    if assertions:
        subject = next((sign.form for sign in case.messages("assertion_sign")), None)
        return Verdict(
            "error",
            "certain",
            [*assertions, *crashes],
            [Advice("valid_inputs", "fix-code", wording=subject), BLOCKING],
            wording="assertion",
        )
    # PyTorch notices a crashed kernel at its next call, which is often a matrix product.
    products = case.library("EXECUTION_FAILED", of="cuBLAS") if case.stack.runs("pytorch") else []
    symptoms = [*products, *case.library("MAPPING_ERROR")]
    if not (crashes or symptoms):
        return None
    return Verdict(
        "error",
        "likely" if crashes else "possible",
        crashes or symptoms,
        [
            # JAX clamps an index that is out of range, so there the fault is XLA's.
            Advice("upgrade_jax", "align-versions") if case.stack.runs("jax") else None,
            # With no crash in the log, a build that is older than the GPU is more common.
            Advice("smaller", "reduce-workload") if crashes else remedies.align_versions(case),
            None if case.stack.runs("jax") else Advice("valid_inputs", "fix-code"),
            Advice("own_device", "fix-code", applies_to=["pytorch"]) if crashes else None,
            BLOCKING,
        ],
        alternatives=["hardware-fault"] if crashes else ["library-mismatch", "no-headroom"],
        grade="specific" if crashes else "generic",
        wording=None if crashes else "library",
    )
