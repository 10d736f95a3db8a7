detect: ['#mdbook-content, #mdbook-sidebar, .sidebar-scrollbox, body.sidebar-iframe-inner']
ignore: [.boring, .hidden]
admonitions: [.blockquote-tag, div.warning]
titles: [.blockquote-tag-title]
captions: [li.part-title]
outline: ['body.sidebar-iframe-inner > ol']
skip:
  the table of contents: [body.sidebar-iframe-inner]
skip_files:
  a copy for printing: [print.html]
search_index: searchindex.js
