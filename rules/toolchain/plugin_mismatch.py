from logdoctor.sdk import Advice, Case, Verdict, events, versions


def diagnose(case: Case) -> Verdict | None:
    differences = case.all(events.JaxVersionsDiffer)
    installed = {
        name: version
        for name in case.machine.packages
        if name.startswith("jax") and (version := case.version(name))
    }
    jaxlib, jax = installed.get("jaxlib"), installed.get("jax")
    plugins = {version for name, version in installed.items() if name.startswith("jax-cuda")}
    # jax may be a little ahead of jaxlib. The plugin may not differ from it at all.
    is_uneven = jaxlib is not None and bool(plugins - {jaxlib} or (jax and jax < jaxlib))
    if not differences and not (is_uneven and (case.is_preflight or case.lost_gpu)):
        return None
    logged = (versions.release(e.jaxlib if e.form == "plugin" else e.jax) for e in differences)
    target = jax or next(filter(None, logged), None)
    extra = (
        "jax[cuda13]"
        if any("cuda13" in f"{e.plugin}" for e in differences) or "jax-cuda13-plugin" in installed
        else "jax[cuda12]"
    )
    spec = f"{extra}=={target}" if versions.at_least(target, "0.4.30") else extra
    return Verdict(
        "error",
        "certain",
        differences,
        [Advice("reinstall", "align-versions", commands=[f'pip install --upgrade "{spec}"'])],
        explains=["cpu-fallback", "cpu-only-build", "library-missing"],
        facts={"installed": installed},
    )
