cause: bad-config
title: JAX cannot detect this Kubernetes job's settings without the `kubernetes` package
explanation: That matters only if `jax.distributed.initialize()` is called without its arguments.
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/clusters/k8s_cluster.py
grammar: |
  start: "Kubernetes environment detected, but the"
severity: info
when: {absent: [distributed-settings-missing]}
fixes:
  - text: If the job relies on detection, add the package to the image.
    use: install_package
    with: {requirement: kubernetes}
examples:
  # recorded with jax 0.12.1
  - log: "k8s_cluster.py:76: UserWarning: Kubernetes environment detected, but the `kubernetes` package is not"
