cause: harmless
title: XLA is using GSPMD, its older partitioner, which still works
explanation: Shardy is replacing it. A program that was exported for GSPMD keeps using that.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/service/sharding_propagation.cc
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/pjrt/mlir_to_hlo.cc
grammar: |
  start: "GSPMD sharding propagation is going to be deprecated"
      | "Module has GSPMD attrs or ops, but Shardy is enabled"
examples:
  # recorded with jax 0.10.2
  - log: "W0301 10:00:00.000001 100 sharding_propagation.cc:3132] GSPMD sharding propagation is going to be deprecated and not supported in the future."
  - log: "W0301 10:00:00.000001 100 mlir_to_hlo.cc:100] Module has GSPMD attrs or ops, but Shardy is enabled. Disabling Shardy and falling back to using GSPMD propagation."
