# PaddlePaddle: English docstrings from its wheel, and the Chinese reference, guides and PyTorch mappings.
sources:
  - name: paddle
    pypi: paddlepaddle==3.0.0
  # The docs leave their tables of identical APIs to this. It stands before them, so that a document wins.
  - name: paconvert
    git: https://github.com/PaddlePaddle/PaConvert
    ref: master
    subdir: paconvert
    exclude: ["*.py", "legacy/"]
  - name: paddle-docs
    git: https://github.com/PaddlePaddle/docs
    ref: develop
    subdir: docs
    exclude: ["*.py"]
    url: https://www.paddlepaddle.org.cn/documentation/docs/zh/develop/
    site: sphinx
topics: [deep-learning]
