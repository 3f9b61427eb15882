cause: sharding-error
title: The data cannot be placed on other processes' devices in this way
explanation: >-
  A process can fill only its own devices. `jax.device_put` to a global sharding works only with the same
  whole value in every process, and only in newer releases. {% if traceback and traceback.file %}The last line
  of your own code is {{ traceback.file }}:{{ traceback.file_line }}.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/dispatch.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jaxlib/py_socket_transfer.cc
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/pjit.py
grammar: |
  start: "device_put's second argument must be a Device or a Sharding which"
      | "passed to device_put is not the same on each"
      | "Cannot copy array to non-addressable device"
      | "Passing non-trivial shardings for numpy inputs is not allowed"
ignore_if_survived: true
fixes:
  - text: >-
      If every process holds the whole array `x`, use `jax.make_array_from_callback(x.shape, sharding, lambda i:
      x[i])`. It does not compare their values, so give weights the same seed everywhere, or first set `x =
      multihost_utils.broadcast_one_to_all(x)`. If each holds only its own part of a sharded batch, use
      `jax.make_array_from_process_local_data(sharding, x)`, which joins the parts. For one device, take it from
      `jax.local_devices()`, not `jax.devices()`.
examples:
  # recorded with jax 0.4.30
  - log: "ValueError: device_put's second argument must be a Device or a Sharding which represents addressable devices, but got NamedSharding(mesh=Mesh('x': 2), spec=PartitionSpec())."
  # recorded with jax 0.12.1
  - log: "AssertionError: <class 'numpy.ndarray'> passed to device_put is not the same on each process."
  # recorded with jax 0.4.30
  - log: "jaxlib.xla_extension.XlaRuntimeError: INVALID_ARGUMENT: Cannot copy array to non-addressable device TFRT_CPU_0"
  # recorded with jax 0.12.1
  - log: "ValueError: Passing non-trivial shardings for numpy inputs is not allowed."
