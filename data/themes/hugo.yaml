# Hugo, with the themes Book, Docsy, Hextra and PaperMod. Only its home page names the generator.
detect: ['meta[name=generator][content^=Hugo], .book-page, .td-main, .hextra-toc, .post-single, .post-entry, .chroma']
content: [article.book-article, .book-page > article.markdown, .td-content, article.post-single]
ignore: [.td-page-meta, .td-heading-self-link, .section-index, .feedback--title, .post-meta, .post-entry]
admonitions: [.book-hint]
tab_labels: [.book-tabs > label]
tab_panels: [.book-tabs-content]
sidebar: [.book-menu, .td-sidebar-nav]
skip_files:
  an index: ['**/tags/**', '**/categories/**', '**/page/[0-9]*/index.html']
