cause: package-mismatch
title: The code was written for another release of JAX
explanation: >-
  It uses an option, an argument or an internal attribute that the installed JAX does not have. The GPU and
  its driver are not at fault.
references: [https://github.com/jax-ml/jax/blob/main/CHANGELOG.md]
grammar: |
  start: "'Config' object has no attribute '" ("jax_" | "define_")
      | "Unrecognized config option: jax_"
      | _internal_object "has no attribute '" ("level" | "main" | "_trace" | "named_shape")
      | _changed_function "keyword argument"
  _internal_object: "'EvalTrace' object" | "'DynamicJaxprTrace' object" | "'ShapedArray' object"
  _changed_function: "jit() got an unexpected"
      | "register_pytree_node() got an unexpected"
      | "shard_map() got an unexpected"
ignore_if_survived: true
confidence: likely
alternatives: [plugin-mismatch]
check: Run `pip check`, and compare the installed jax with the version that the project's requirements name.
fixes:
  - {use: upgrade_caller, with: {issue: jax-interface-changed, dependency: jax}}
  - text: Or install the JAX release that the failing code's requirements or its date suggest.
    action: align-versions
examples:
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.11/site-packages/flax/configurations.py", line 74, in <module>
      AttributeError: 'Config' object has no attribute 'define_bool_state'
    says: pip install --upgrade flax
  - log: "AttributeError: Unrecognized config option: jax_array"
  - log: "AttributeError: 'EvalTrace' object has no attribute 'level'"
  - log: "TypeError: jit() got an unexpected keyword argument 'abstracted_axes'"
  - log: "AttributeError: 'Config' object has no attribute 'batch_size'"
    matches: false
