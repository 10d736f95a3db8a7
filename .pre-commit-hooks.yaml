- id: kb-audit
  name: kb audit
  description: Checks the documents that a commit changes.
  entry: kb audit --no-blame
  language: python
  files: (?i)\.(md|markdown|mdx|rst|ipynb)$
  require_serial: true

- id: kb-audit-project
  name: kb audit (whole project)
  description: Builds the project and checks all of it, docstrings and cross-references included.
  entry: kb audit --no-blame
  language: python
  pass_filenames: false
  always_run: true
