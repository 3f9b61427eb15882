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
      | "shard_map() got an unexpected keyword argument"
      // Triton has a `jit` too, so the argument must be one of JAX's.
      | "jit() got an unexpected keyword argument '" _jit_argument
  _internal_object: "'EvalTrace' object" | "'DynamicJaxprTrace' object" | "'ShapedArray' object"
  _jit_argument: "abstracted_axes" | "compiler_options" | "donate_arg" | "static_arg" | "keep_unused"
      | "in_shardings" | "out_shardings"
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
  # recorded with jax 0.12.1
  - log: "AttributeError: Unrecognized config option: jax_array"
  - log: "AttributeError: 'EvalTrace' object has no attribute 'level'"
  - log: "TypeError: jit() got an unexpected keyword argument 'abstracted_axes'"
  - log: "AttributeError: 'Config' object has no attribute 'batch_size'"
    matches: false
  - log: "TypeError: _register_pytree_node() got an unexpected keyword argument 'serialized_type_name'"
    matches: false
  - log: "TypeError: jit() got an unexpected keyword argument 'do_not_specialize_on_alignment'"
    matches: false
  # recorded with jax 0.12.1
  - log: "TypeError: shard_map() got an unexpected keyword argument 'auto'"
