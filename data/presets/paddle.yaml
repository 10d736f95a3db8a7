# PaddlePaddle: English docstrings from its wheel, and the Chinese reference, guides and PyTorch mappings.
sources:
  - name: paddle
    pypi: paddlepaddle==3.0.0
  - name: paddle-docs
    git: https://github.com/PaddlePaddle/docs
    ref: develop
    subdir: docs
    exclude: ["*.py"]
    url: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/
    site: sphinx
topics: [deep-learning]
