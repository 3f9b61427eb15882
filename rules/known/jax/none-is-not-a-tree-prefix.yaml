cause: package-mismatch
title: "`jax.tree.map` no longer pairs None with other values"
explanation: >-
  Since JAX 0.4.34, None in the first tree matches only None in the others. Code for older releases relied on
  it matching anything.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jaxlib/pytree.cc
grammar: |
  start: "ValueError: Expected None, got" _GAP* _NL+ "In previous releases of JAX, flatten-up-to"
      | "In previous releases of JAX, flatten-up-to"
      | "pytree structure error: different types at key path" _NL _GAP* _NL _GAP* "tree_map tree has a subtree of type" _NL "<class 'NoneType'>"
ignore_if_survived: true
fixes:
  - text: "Pass `is_leaf=lambda x: x is None`, and have the function return None for it."
    when: {failed_in: program}
  - use: change_caller
    with: {issue: none-is-not-a-tree-prefix, bound: jax<0.4.34}
examples:
  # recorded with jax 0.4.35
  - log: |
      ValueError: Expected None, got 1.

      In previous releases of JAX, flatten-up-to used to consider None to be a tree-prefix of non-None values.
  # recorded with jax 0.12.1
  - log: |
      ValueError: pytree structure error: different types at key path
          tree_map tree['a']
      At that key path, the prefix pytree tree_map tree has a subtree of type
          <class 'NoneType'>
