from logdoctor.sdk import Advice, Case, Verdict, events


def diagnose(case: Case) -> Verdict | None:
    errors = [
        error
        for error in case.all(events.ExceptionRaised)
        if error.name == "OSError" and error.message.startswith("[Errno 122]")
    ]
    if not errors:
        return None
    move_cache = Advice("move_cache", env={"JAX_COMPILATION_CACHE_DIR": "/scratch/jax-cache"})
    return Verdict("error", "certain", errors, [move_cache])
