# Python's own manual: the language, the standard library and the C API. $PYTHON is the active environment's version.
sources:
  - name: python
    git: https://github.com/python/cpython
    ref: "$PYTHON"
    subdir: Doc
    exclude: [/tools/, /data/, /includes/]
    url: https://docs.python.org/$PYTHON/
    site: sphinx
topics: []
