cause: bad-config
title: TensorFlow does not know this `compression_type`, and uses no compression
explanation: Compressed files will then fail to read as corrupted records.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/record_reader.cc
grammar: |
  start: "Unsupported compression_type:" _GAP* "No compression will be used"
survivable: true
supersedes: [record-file-unreadable]
fixes:
  - text: Pass `"GZIP"` or `"ZLIB"`, in capitals, or `""` for none.
examples:
  # recorded with tensorflow 2.22.0
  - log: "E0000 00:00:1798725037.315226   13854 record_reader.cc:63] Unsupported compression_type:gzip. No compression will be used."
  # CsvDataset raises an error instead.
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Unsupported compression_type: gzip."
    matches: false
