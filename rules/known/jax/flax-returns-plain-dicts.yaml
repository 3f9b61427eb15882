cause: package-mismatch
title: Flax returns plain dicts, which have no `unfreeze`
explanation: Before 0.7.1, it returned a `FrozenDict`. The GPU and its driver are not at fault.
references: [https://github.com/google/flax/blob/main/CHANGELOG.md]
grammar: |
  start: "'dict' object has no attribute 'unfreeze'"
ignore_if_survived: true
fixes:
  - text: Have Flax return a `FrozenDict` again.
    env: {FLAX_RETURN_FROZENDICT: "true"}
  - text: Or replace `x.unfreeze()` with `flax.core.unfreeze(x)`, which takes either kind.
examples:
  # recorded with flax 0.12.12
  - log: "AttributeError: 'dict' object has no attribute 'unfreeze'"
