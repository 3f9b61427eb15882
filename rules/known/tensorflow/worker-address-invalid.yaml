cause: bad-config
title: An address in the cluster's description is not `HOST:PORT`
explanation: It needs a numeric port, and may have no scheme such as `http://` and no path.
references:
  - https://github.com/openxla/xla/blob/183fa00cb5d82384463a1a7aed1ab06bc9026974/xla/tsl/distributed_runtime/rpc/grpc_channel.cc
grammar: |
  start: "\" as a host-port pair"
      | "Could not parse port for local server from"
fixes:
  - text: Write each address in TF_CONFIG or the `ClusterSpec` as in `"host1:12345"`.
    action: set-env
examples:
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Could not interpret \"http://host1\" as a host-port pair."
  # recorded with tensorflow 2.22.0
  - log: "tensorflow.python.framework.errors_impl.InvalidArgumentError: Could not parse port for local server from \"localhost\"."
