cause: file-unreadable
title: A file could not be decompressed
explanation: It is damaged, or is not in the format that `compression_type` names.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/zlib_inputstream.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/lib/io/snappy/snappy_inputbuffer.cc
grammar: |
  start: "inflate() failed with error"
      | "Snappy_Uncompress failed"
      | "Parsing error in Snappy_GetUncompressedLength"
      | "bytes from file. Possible data corruption"
ignore_if_survived: true
fixes:
  - text: >-
      Set `compression_type` to what the files were written with: `"GZIP"`, `"ZLIB"`, `"SNAPPY"`, or `""` for
      none. If it is right, write or download the files again.
examples:
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.DataLossError: inflate() failed with error -3: incorrect header check [Op:IteratorGetNext] name:"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: Snappy_Uncompress failed"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: Parsing error in Snappy_GetUncompressedLength"
  - log: "tensorflow.python.framework.errors_impl.DataLossError: Failed to read 12 bytes from file. Possible data corruption."
