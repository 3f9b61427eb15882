cause: bad-config
title: Keras has no backend with this name
explanation: Keras 3 takes its backend from KERAS_BACKEND, or else from ~/.keras/keras.json.
references:
  - https://github.com/keras-team/keras/blob/v3.10.0/keras/src/backend/__init__.py
grammar: |
  start: "Unable to import backend :"
      | "ValueError: Unsupported backend" _SPACED_COLON
  _SPACED_COLON: /(?<= ):/
ignore_if_survived: true
fixes:
  - text: Set KERAS_BACKEND to `tensorflow`, `jax` or `torch`, before Keras is imported.
    action: set-env
examples:
  - log: "ValueError: Unable to import backend : pytorch"
  # recorded with keras 3.16.0
  - log: "ValueError: Unsupported backend : pytorch"
  - log: "ValueError: Unsupported backend: mpi"
    matches: false
