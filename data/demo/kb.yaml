# A made-up array library, with a little of everything that kb reads. A few faults are left in for `kb audit`.
sources:
  - {name: tinygrid, path: tinygrid}
  - {name: docs, path: docs}
  - {name: mappings, path: mappings, exclude: [model.py]}
  - {name: operators, path: operators, prefix: tinygrid}
  - {name: threads, path: threads}
topics: [deep-learning]
audit:
  suppress: {"sqlite-utils:*": ["*"]}  # The real package that `kb demo` adds is not ours to audit.
