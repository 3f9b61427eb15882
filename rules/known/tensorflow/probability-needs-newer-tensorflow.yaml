cause: package-mismatch
title: TensorFlow Probability is too new for the installed TensorFlow
explanation: >-
  Each release of it needs a recent TensorFlow, but does not declare that, so installers do not check.
references: [https://github.com/tensorflow/probability/blob/main/tensorflow_probability/python/__init__.py]
grammar: |
  start: "This version of TensorFlow Probability requires TensorFlow version" [">=" needed]
ignore_if_survived: true
fixes:
  - {use: match_by_date, with: {issue: probability-needs-newer-tensorflow, dependency: tensorflow}}
  - text: >-
      Install the older tensorflow-probability whose release notes name your TensorFlow, such as 0.23 for
      TensorFlow 2.15 or 0.24 for 2.16.
    action: align-versions
  - text: Or upgrade TensorFlow{% if needed %} to {{ needed }} or later{% endif %}.
    action: align-versions
examples:
  - log: "ImportError: This version of TensorFlow Probability requires TensorFlow version >= 2.18; Detected an installation of version 2.15.1. Please upgrade TensorFlow to proceed."
    says: to 2.18 or later
