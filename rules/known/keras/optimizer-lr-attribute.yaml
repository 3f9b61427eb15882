cause: package-mismatch
title: An optimizer of this Keras has no attribute `lr`
explanation: The code was written for Keras 2. The GPU and its driver are not at fault.
references: [https://github.com/keras-team/keras/blob/master/keras/src/optimizers/base_optimizer.py]
grammar: |
  start: ("'Adam' object" | "'AdamW' object" | "'SGD' object" | "'RMSprop' object") "has no attribute 'lr'"
when: {framework: [tensorflow, jax], packages: {keras: ">=3"}}
ignore_if_survived: true
fixes:
  - text: >-
      The attribute is now `learning_rate`. To change it, assign to it, as in `optimizer.learning_rate = 0.001`,
      because `backend.set_value` fails on it.
    edit: {old: optimizer.lr, new: optimizer.learning_rate}
    when: {failed_in: program}
  - text: >-
      Go back to Keras 2, which tf-keras provides. First rename any `lr=` in an optimizer's call to
      `learning_rate=`, since tf-keras ignores `lr`, and change imports of `keras` to `tf_keras`.
    use: reinstall_extension
    with: {package: tf_keras}
    env: {TF_USE_LEGACY_KERAS: "1"}
    when: {framework: tensorflow}
examples:
  - log: |
      Traceback (most recent call last):
        File "train.py", line 9, in <module>
          print(model.optimizer.lr)
      AttributeError: 'Adam' object has no attribute 'lr'
    machine: {packages: {keras: 3.8.0, tensorflow: 2.18.0}}
    says: Replace `optimizer.lr` with `optimizer.learning_rate` at train.py:9
  - log: "AttributeError: 'Adam' object has no attribute 'lr'"
    machine: {packages: {torch: 2.5.1}}
    matches: false
