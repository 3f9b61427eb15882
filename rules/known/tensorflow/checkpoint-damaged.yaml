cause: file-unreadable
title: A file of the TensorFlow checkpoint is damaged or incomplete
explanation: >-
  Its contents do not match their checksum or length. Usually a copy or a save was interrupted, or the index
  and data files are from different saves.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/format.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/table.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/block.cc
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/core/util/tensor_bundle/tensor_bundle.cc
grammar: |
  start: "Checksum does not match: stored"
      | "file is too short to be an sstable"
      | "DataLossError: block checksum mismatch"
      | "DATA_LOSS: block checksum mismatch"
      | "failed to seek to header entry"
      | "IndexError: Read less bytes than requested"
      | "corrupted compressed block contents"
      | "truncated block read"
      | "bad entry in block"
      | "bad block contents"
      | "bad block handle"
ignore_if_survived: true
fixes:
  - text: >-
      Copy or download the `.index` and `.data-*` files again, together. If the originals fail too, restore
      from an earlier checkpoint.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.DataLossError: TensorBundle at c shard 0 (400 bytes): Checksum does not match: stored 3035506423 vs."
  - log: "tensorflow.python.framework.errors_impl.DataLossError: Checksum does not match: stored 1 vs. calculated on the restored bytes 2"
  # recorded with tensorflow 2.22.0
  - log: "RuntimeError: file is too short to be an sstable"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: file is too short to be an sstable"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: block checksum mismatch"
  - log: "jax.errors.JaxRuntimeError: DATA_LOSS: block checksum mismatch"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: corrupted compressed block contents"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: truncated block read"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: bad entry in block"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: bad block contents"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: bad block handle"
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.OpError: Unable to read file (c.index). Perhaps the file is corrupt or was produced by a newer version of TensorFlow with format changes (failed to seek to header entry): block checksum mismatch"
  # recorded with tensorflow 2.22.0
  - log: "IndexError: Read less bytes than requested"
