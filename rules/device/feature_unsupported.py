from logdoctor.data import versions
from logdoctor.sdk import Advice, Case, Verdict, events

READS = ("unsupported",)

# The first that a log has is the cause. A missing dtype also rules out every attention kernel.
FORMS = (
    "float8",
    "bfloat16",
    "float64",
    "half",
    "attention_type",
    "head_size",
    "attention",
    "determinism",
    "mps_operation",
    "operation",
    "xla",
    "pallas",
    "placement",
    "mask",
    "indexing",
    "compile",
    "matmul_type",
    "tiling",
    "alignment",
    "partitioning",
    "mosaic",
    "triton",
)
OF_A_TPU_KERNEL = ("matmul_type", "tiling", "alignment", "partitioning", "mosaic")


def diagnose(case: Case) -> Verdict | None:
    found = case.messages("unsupported")
    # TensorFlow logs a failed op as a warning. One that the job outlives announces a fallback.
    found = [each for each in found if not (each.is_info_or_warning and case.story.outlived(each))]
    if not found or case.messages("extension_unfit__xformers") or _is_too_new(case):
        return None
    form = min((each.form for each in found), key=FORMS.index)
    fallback = {"PYTORCH_ENABLE_MPS_FALLBACK": "1"} if form == "mps_operation" else {}
    return Verdict(
        "error",
        "likely" if form in ("mosaic", "attention", "triton", "indexing") else "certain",
        found,
        [Advice("change", "set-env" if fallback else "fix-code", fallback, wording=form)],
        alternatives=["arch-unsupported"],
        explains=["ptxas-too-old"],
        accounts_for=case.all(events.PtxasFailed),
        facts={
            "what": form,
            "is_before_ampere": versions.below(case.stack.capability, versions.AMPERE),
        },
        wording="kernel" if form in OF_A_TPU_KERNEL else None,
    )


def _is_too_new(case: Case) -> bool:
    """A compiler that has never heard of the GPU takes it for the oldest that it knows."""
    return bool(case.messages("architecture_unsupported__slow"))
