cause: sharding-error
title: A jitted function closes over an array that is spread over several processes
explanation: >-
  Such an array would become a constant, and no process has all of it.
  {% if traceback and traceback.file %}The last line of your own code is
  {{ traceback.file }}:{{ traceback.file_line }}.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/array.py
grammar: |
  start: "Closing over jax.Array that spans non-addressable"
ignore_if_survived: true
supersedes: [array-spans-other-processes]
fixes:
  - text: Pass it to the function as an argument.
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Closing over jax.Array that spans non-addressable (non process local) devices is not allowed. Please pass such arrays as arguments to the function. Got jax.Array: int32[4]"
