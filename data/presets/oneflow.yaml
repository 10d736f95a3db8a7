# OneFlow: docstrings, outline and operators from one clone, since its wheel is far larger, and the Chinese docstrings.
sources:
  - name: oneflow
    git: https://github.com/Oneflow-Inc/oneflow
    ref: v0.9.0
    subdir: python/oneflow
    exclude: [/test/]
  - name: oneflow-docs
    git: https://github.com/Oneflow-Inc/oneflow
    ref: v0.9.0
    subdir: docs/source
    exclude: ["*.py"]
    url: https://oneflow.readthedocs.io/en/master/
    site: sphinx
  - name: oneflow-operators
    git: https://github.com/Oneflow-Inc/oneflow
    ref: v0.9.0
    subdir: oneflow/core/functional/functional_api.yaml
    prefix: oneflow
  - name: oneflow-zh
    git: https://github.com/Oneflow-Inc/oneflow-api-cn
    subdir: docs/source/cn
topics: [deep-learning]
