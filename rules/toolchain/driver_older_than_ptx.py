from logdoctor.data import versions
from logdoctor.sdk import Advice, Case, Verdict, events, remedies

READS = ("driver_older_than_compiler",)


def diagnose(case: Case) -> Verdict | None:
    warnings = case.all(events.DriverOlderThanCompiler)
    if not warnings:
        return None
    series = versions.series_of(warnings[0].compiler)
    fixes = [Advice("carry_on", "ignore"), remedies.upgrade_driver(series)]
    return Verdict("info", "certain", warnings, fixes, facts={"warning": warnings[0]})
