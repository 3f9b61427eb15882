cause: bad-config
title: JAX needs the `kubernetes` package to find the job's other pods
explanation: Without it, `jax.distributed.initialize()` detects no cluster.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/clusters/k8s_cluster.py
grammar: |
  start: "Kubernetes environment detected, but the"
when: {present: [distributed-settings-missing]}
supersedes: [distributed-settings-missing]
fixes:
  - text: Add it to the image.
    use: install_package
    with: {requirement: kubernetes}
  - text: Or pass `coordinator_address`, `num_processes` and `process_id` yourself.
examples:
  # recorded with jax 0.12.1
  - log: "k8s_cluster.py:76: UserWarning: Kubernetes environment detected, but the `kubernetes` package is not\nValueError: coordinator_address should be defined."
