cause: package-mismatch
title: This JAX has no `jax.ops.index{{ operation or "" }}`
explanation: JAX 0.3.2 removed these functions. The GPU and its driver are not at fault.
references: [https://github.com/jax-ml/jax/blob/main/CHANGELOG.md]
grammar: |
  start: "module 'jax.ops' has no attribute 'index" operation? "'"
      | "cannot import name 'index" operation? "' from 'jax.ops'"
  operation: /_(?:update|add|mul|min|max)/
ignore_if_survived: true
fixes:
  - use: upgrade_caller
    with: {issue: index-update-removed, dependency: jax}
    when: {failed_in: library}
  - text: >-
      Replace `jax.ops.index_update(x, i, y)` with `x.at[i].set(y)`, `index_add` with `x.at[i].add(y)`, and
      `jax.ops.index[...]` with `jnp.index_exp[...]`.
examples:
  # recorded with jax 0.12.1
  - log: "AttributeError: module 'jax.ops' has no attribute 'index_update'"
  # recorded with jax 0.12.1
  - log: "ImportError: cannot import name 'index' from 'jax.ops' (/srv/venv/lib/python3.12/site-packages/jax/ops/__init__.py)"
