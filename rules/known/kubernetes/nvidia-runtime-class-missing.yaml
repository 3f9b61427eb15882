cause: container-runtime-missing
title: The Kubernetes node does not use the NVIDIA container runtime
explanation: >-
  A pod gets GPUs only if containerd starts it with NVIDIA's runtime. That is a setting of the node or the pod,
  so no change to the image or the program helps. On a node that has no GPU, the device plugin's message is
  expected.
references:
  - https://github.com/NVIDIA/cloud-native-docs/blob/main/gpu-operator/troubleshooting.rst
  - https://github.com/NVIDIA/k8s-device-plugin/issues/406
grammar: |
  start: "no runtime for \"nvidia\" is configured"
      | "RuntimeClass \"nvidia\" not found"
      | "Incompatible platform detected"
      | "Incompatible strategy detected"
confidence: likely
alternatives: [no-device]
check: Run `nvidia-smi` on the node. If that fails too, install the driver first.
supersedes: [no-device, library-missing]
fixes:
  - text: >-
      On the node, make NVIDIA's runtime containerd's default. This needs the NVIDIA Container Toolkit. Then
      remove `runtimeClassName` from the pod, unless the cluster has a RuntimeClass of that name.
    action: expose-gpu
    commands:
      - sudo nvidia-ctk runtime configure --runtime=containerd --set-as-default
      - sudo systemctl restart containerd
  - text: >-
      If NVIDIA's GPU Operator manages the node, do not configure it by hand. The operator's
      `nvidia-container-toolkit-daemonset` pod adds the runtime, so read that pod's log to see why it has not.
    action: investigate
  - text: >-
      K3s has its own containerd, which those commands do not change. Restart K3s after installing the toolkit,
      and set `runtimeClassName: nvidia` on the pod and on NVIDIA's device plugin.
examples:
  - log: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "nvidia" is configured'
  - log: 'Error from server (Forbidden): pods "train" is forbidden: pod rejected: RuntimeClass "nvidia" not found'
  - log: "E0301 10:00:00.000001       1 factory.go:115] Incompatible platform detected"
  - log: "E0301 10:00:00.000001       1 factory.go:112] Incompatible strategy detected auto"
