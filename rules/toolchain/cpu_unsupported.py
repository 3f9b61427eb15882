from logdoctor.sdk import Advice, Case, Verdict

READS = ("instructions_missing",)


def diagnose(case: Case) -> Verdict | None:
    refusals = case.messages("instructions_missing")
    if not refusals:
        return None
    return Verdict(
        case.severity_of(refusals),
        "certain",
        refusals,
        [Advice("real_cpu", "align-versions"), Advice("other_cpu", "align-versions")],
        facts={"instructions": refusals[0].fields["instructions"]},
    )
