from logdoctor.sdk import Advice, Case, Verdict, events, remedies


def diagnose(case: Case) -> Verdict | None:
    warnings = case.all(events.DriverOlderThanCompiler)
    if not warnings:
        return None
    series = ".".join(warnings[0].compiler.split(".")[:2])
    fixes = [Advice("carry_on", "ignore"), remedies.upgrade_driver(series)]
    return Verdict("info", "certain", warnings, fixes, facts={"warning": warnings[0]})
