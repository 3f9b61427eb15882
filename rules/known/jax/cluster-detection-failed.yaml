cause: bad-config
title: JAX cannot take its distributed settings from the chosen launcher
explanation: >-
  Either `cluster_detection_method` is not one that JAX knows, or that launcher's variables or package are
  absent or have an unexpected form. The method `mpi4py` needs that package.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/clusters/cluster.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/clusters/ompi_cluster.py
grammar: |
  start: "Automatic Distributed initialization can not proceed"
      | "Could not parse coordinator IP address from Open MPI"
      | "clusters/mpi4py_cluster.py" _GAP* _NL _GAP* _NL "ModuleNotFoundError: No module named 'mpi4py'"
survivable: true
supersedes: [distributed-settings-missing]
fixes:
  - text: >-
      Start the job with that launcher, after installing `mpi4py` if that is the method. Or pass
      `coordinator_address`, `num_processes` and `process_id` to `jax.distributed.initialize()` yourself, with no
      `cluster_detection_method`.
examples:
  # recorded with jax 0.12.1
  - log: "Automatic Distributed initialization can not proceed: mpi4py is supported but not functional in this environment."
  - log: "RuntimeError: Could not parse coordinator IP address from Open MPI environment."
  # recorded with jax 0.12.1
  - log: |
      Traceback (most recent call last):
        File "/srv/venv/lib/python3.12/site-packages/jax/_src/clusters/mpi4py_cluster.py", line 42, in get_coordinator_address
          from mpi4py import MPI
      ModuleNotFoundError: No module named 'mpi4py'
