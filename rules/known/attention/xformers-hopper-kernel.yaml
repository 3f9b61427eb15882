cause: arch-unsupported
title: xFormers chose an attention kernel that only an H100 can run
explanation: Some releases of xFormers use FlashAttention 3 on any GPU from the H100 on, including the RTX 50 series.
references:
  - https://github.com/facebookresearch/xformers/issues/1329
grammar: |
  start: "xformers" _GAP* "flash_fwd_launch_template.h:" _INT "):" ("no kernel image" | "invalid argument")
supersedes: [arch-unsupported, cuda-error]
fixes:
  - text: Uninstall xFormers. Most programs then use PyTorch's own attention, which is about as fast.
    use: remove_package
    with: {package: xformers}
examples:
  - log: "CUDA error (/__w/xformers/xformers/third_party/flash-attention/hopper/flash_fwd_launch_template.h:175): no kernel image is available for execution on the device"
  - log: 'CUDA error (C:/a/xformers/xformers/third_party/flash-attention/hopper\flash_fwd_launch_template.h:188): invalid argument'
