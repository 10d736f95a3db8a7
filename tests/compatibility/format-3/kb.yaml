# A made-up array library, with a little of everything that kb reads. A few faults are left in for `kb audit`.
sources:
  - {name: tinygrid, path: tinygrid, version: "1.0"}
  - {name: docs, path: docs, encoding: {"old/*.md": gb18030}}
  - {name: mappings, path: mappings, exclude: [model.py]}
  - {name: operators, path: operators, prefix: tinygrid}
  - {name: threads, path: threads}
topics: [deep-learning]
synonyms: [[lr, learning rate]]
audit:
  severity: {missing-doc: warning}
  suppress: {"sqlite-utils:*": ["*"]}  # The real package that `kb demo` adds is not ours to audit.
  internal: ["*.reset_parameters"]
labels:
  "docs:notes.md": [advanced-usage]
