- id: logdoctor
  name: logdoctor
  description: Diagnose recorded GPU job logs.
  entry: logdoctor check --gpu none
  language: python
  files: \.(log|out|err)$
  types: [text]
  require_serial: true # logdoctor reads files in parallel itself
