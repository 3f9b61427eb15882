cause: bad-config
title: The process id or the number of processes is invalid
explanation: >-
  Both must be integers, and the ids run from 0 to one less than the number of processes. A value that is read
  from a variable is a string.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/distributed.py
grammar: |
  start: "process_id must be a nonnegative int"
      | "num_processes must be a positive int"
      | "process_id and num_processes must be nonnegative"
fixes:
  - text: >-
      Convert both with `int()`. Give `num_processes` the total over all nodes, and `process_id` the global
      rank, counted from 0.
examples:
  # recorded with jax 0.12.1
  - log: "TypeError: process_id must be a nonnegative int. Got process_id=0 of type <class 'str'>."
  # recorded with jax 0.12.1
  - log: "TypeError: num_processes must be a positive int. Got num_processes=1 of type <class 'str'>."
  # recorded with jax 0.12.1
  - log: "ValueError: process_id and num_processes must be nonnegative, with process_id < num_processes. Got process_id=1, num_processes=1."
