# mkdocstrings, under any theme of MkDocs or Zensical. Other languages than Python are known by objects.inv.
detect: [.doc.doc-object]
ignore: [.doc-labels, .doc-symbol, .mkdocstrings-source, .doc-contents > details.quote, .doc-class-bases]

objects:
  - heads:
      module: .doc-module > :is(.doc-heading, a)[id]
      class: .doc-class > :is(.doc-heading, a)[id]
      method: .doc-class .doc-function > :is(.doc-heading, a)[id]
      function: .doc-function > :is(.doc-heading, a)[id]
      attribute: .doc-attribute > :is(.doc-heading, a)[id]
    language: python
    signature: {select: '.doc-heading > code, .doc-signature'}
