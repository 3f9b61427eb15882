cause: feature-unsupported
title: cuDNN's recurrent layers do not support this mask
explanation: cuDNN accepts only sequences that are padded on the right, with none that is all padding.
grammar: |
  start: "does not correspond to right-padded sequences, while using cuDNN"
ignore_if_survived: true
fixes:
  - text: Pad the sequences on the right and drop the empty ones, or pass `use_cudnn=False` to the layer.
examples:
  - log: "InvalidArgumentError: assertion failed: [You are passing a RNN mask that does not correspond to right-padded sequences, while using cuDNN, which is not supported.]"
