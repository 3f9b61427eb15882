cause: package-mismatch
title: A TensorFlow cluster resolver needs a package that is not installed
explanation: TensorFlow does not install the clients for Kubernetes and Google Cloud.
references:
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/cluster_resolver/kubernetes_cluster_resolver.py
  - https://github.com/tensorflow/tensorflow/blob/v2.20.0/tensorflow/python/distribute/cluster_resolver/gce_cluster_resolver.py
grammar: |
  start: "The Kubernetes Python client must be installed"
      | "googleapiclient must be installed before using the GCE"
fixes:
  - text: >-
      Install `kubernetes` for the Kubernetes resolver, or `google-api-python-client` and `oauth2client` for
      the GCE one.
    action: install-library
examples:
  # recorded with tensorflow 2.22.0
  - log: "ImportError: The Kubernetes Python client must be installed before using the Kubernetes Cluster Resolver. To install the Kubernetes Python client, run `pip install kubernetes` on your command line."
  - log: "ImportError: googleapiclient must be installed before using the GCE cluster resolver"
