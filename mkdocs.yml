site_name: kb
theme:
  name: material
  font: false  # Nothing is loaded from another host.
  features: [navigation.sections]
plugins:
  - kb: {audit: true}
markdown_extensions: [pymdownx.superfences]
validation:
  omitted_files: warn
  anchors: warn
nav:
  - Introduction: index.md
  - installing.md
  - Tutorials: [tutorial-engineer.md, tutorial-maintainer.md, tutorial-site.md]
  - Looking up: [looking-up.md, meaning.md, browsing.md, assistants.md]
  - Sources: [sources.md, pages.md, python-packages.md, built-sites.md, versions.md]
  - Your code: [checking.md, upgrading.md, porting.md, mapping-formats.md]
  - Maintaining docs: [auditing.md, audit-rules.md, categories.md, classifying.md]
  - Publishing: [publishing.md, widget.md, plugins.md, sites.md, other-formats.md]
  - For programs: [python-api.md, http-api.md, schema.md, export-format.md]
  - Reference: [commands.md, configuration.md, trust.md, limits.md, figures.md, architecture.md]
