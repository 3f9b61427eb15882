cause: sharding-error
title: One process tried to read an array that is spread over several
explanation: >-
  A process can read only the parts on its own devices. Printing, `np.asarray` and `jax.device_get` need the
  whole array. {% if traceback and traceback.file %}The last line of your own code is
  {{ traceback.file }}:{{ traceback.file_line }}.{% endif %}
references:
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/_src/array.py
  - https://github.com/jax-ml/jax/blob/cec06d116c05f0d52adfceee3d3b730fdbcb0ce5/jax/experimental/multihost_utils.py
grammar: |
  start: "Fetching value for `jax.Array` that spans non-addressable"
      | "Gathering global non-fully-addressable arrays only supports"
ignore_if_survived: true
fixes:
  - text: >-
      Gather it in every process, with `multihost_utils.process_allgather(x, tiled=True)`, or read only
      `x.addressable_shards`. Save large arrays with a checkpoint library that writes shards.
examples:
  # recorded with jax 0.12.1
  - log: "RuntimeError: Fetching value for `jax.Array` that spans non-addressable (non process local) devices is not possible."
  # recorded with jax 0.12.1
  - log: "ValueError: Gathering global non-fully-addressable arrays only supports tiled=True"
