cause: feature-unsupported
title: TensorFlow cannot read `{{ scheme }}` paths
explanation: >-
  {% if scheme == '[local]' %}The operation ran on a remote TPU worker, which cannot see this machine's
  files.{% else %}This build has no file system for that scheme. S3 and HDFS moved to the tensorflow-io
  package in TensorFlow 2.6.{% endif %}
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/platform/env.cc
grammar: |
  start: "File system scheme '" scheme "' not implemented"
  scheme: /[\w\[\]]+/
ignore_if_survived: true
fixes:
  - text: >-
      {% if scheme == '[local]' %}Keep the data and the checkpoints in a `gs://` bucket.{% else %}Copy or
      mount the files locally, and use the local path. Or import `tensorflow_io`, if it has a release for
      this TensorFlow.{% endif %}
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: File system scheme 's3' not implemented (file: 's3://bucket/train.tfrecord') [Op:ReadFile]"
  - log: "tensorflow.python.framework.errors_impl.UnimplementedError: File system scheme '[local]' not implemented (file: 'checkpoints/ckpt-1')"
    says: gs://
