cause: package-mismatch
title: The code was written for Keras 2, and Keras 3 is installed
explanation: From TensorFlow 2.16 on, `tf.keras` is Keras 3. The GPU and its driver are not at fault.
references:
  - https://keras.io/guides/migrating_to_keras_3/
  - https://github.com/keras-team/keras/blob/v3.10.0/keras/src/saving/saving_api.py
  - https://github.com/keras-team/keras/blob/v3.10.0/keras/src/optimizers/__init__.py
grammar: |
  start: "A KerasTensor cannot be used as input to a TensorFlow function"
      | "Your currently installed version of Keras is Keras 3"
      | "is not supported in Keras 3"
      | "is not available with Keras 3"
      | "Keras 3 only supports"
      | "Invalid filepath extension for saving"
      | "The filepath provided must end in `.keras`"
      | "The `save_format` argument is deprecated in Keras 3. Please remove"
      | "but you do not have the tf_keras package installed"
      | "Only instances of `keras.Layer` can be added to a Sequential model. Received: <" _keras_2_package
  _keras_2_package: "tensorflow_hub." | "tensorflow_probability." | "tf_keras." | "transformers."
ignore_if_survived: true
confidence: likely
alternatives: [extension-mismatch]
check: Compare `keras.__version__` with the version that the project's requirements name.
fixes:
  - text: >-
      Rename any `lr=` in an optimizer's call to `learning_rate=`, since tf-keras ignores `lr`. Then use
      Keras 2, which tf-keras provides. TensorFlow keeps its release. The variable changes only `tf.keras`,
      so change imports of `keras` to `tf_keras`.
    use: reinstall_extension
    with: {package: tf_keras}
    env: {TF_USE_LEGACY_KERAS: "1"}
  - text: Or port the code to Keras 3. If a library fails, upgrade it to a release that supports Keras 3.
    action: align-versions
examples:
  # recorded with keras 3.16.0
  - log: "ValueError: A KerasTensor cannot be used as input to a TensorFlow function. A KerasTensor is a symbolic placeholder for a shape and dtype, used when constructing Keras Functional models or Keras Functions."
    machine: {packages: {tensorflow: 2.18.1, keras: 3.8.0}}
    says: ["tf-keras==2.18.*", TF_USE_LEGACY_KERAS=1, "`learning_rate=`"]
  - log: "ValueError: Your currently installed version of Keras is Keras 3, but this is not yet supported in Transformers."
  - log: "ImportError: `keras.optimizers.legacy` is not supported in Keras 3."
  # recorded with keras 3.16.0
  - log: "AttributeError: `dense` is not available with Keras 3."
  # recorded with keras 3.16.0
  - log: "ValueError: Invalid filepath extension for saving. Please add either a `.keras` extension for the native Keras format (recommended) or a `.h5` extension."
  # recorded with keras 3.16.0
  - log: "ValueError: The filepath provided must end in `.keras` (Keras model format). Received: filepath=best.hdf5"
  # recorded with keras 3.16.0
  - log: "ValueError: The `save_format` argument is deprecated in Keras 3. Please remove this argument and pass a file path with either `.keras` or `.h5` extension.Received: save_format=tf"
  # recorded with keras 3.16.0
  - log: "ValueError: File format not supported: filepath=saved_model. Keras 3 only supports V3 `.keras` files, legacy H5 format files (`.h5` extension)."
  - log: "ImportError: Your environment has TF_USE_LEGACY_KERAS set to True, but you do not have the tf_keras package installed."
  - log: "ValueError: Only instances of `keras.Layer` can be added to a Sequential model. Received: <tensorflow_hub.keras_layer.KerasLayer object at 0x7f2c1c0d5e10>"
  - log: "ValueError: Only instances of `keras.Layer` can be added to a Sequential model. Received: <function relu at 0x7f3b646fd440>"
    matches: false
  - log: |
      ValueError: Argument(s) not recognized: {'lr': 0.001}
      ImportError: `keras.optimizers.legacy` is not supported in Keras 3.
    matches: false
