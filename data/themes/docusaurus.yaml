detect: ['meta[name=generator][content^=Docusaurus]']
content: [.theme-doc-markdown]
ignore: ['[class*=tocCollapsible]', .theme-doc-version-badge, .theme-doc-version-banner, 'article > header > div']
admonitions: [.theme-admonition]
titles: ['[class*=admonitionHeading]']
sidebar: [.theme-doc-sidebar-menu]
next: [a.pagination-nav__link--next]
skip:
  an index:
    - html.blog-list-page, html.blog-tags-list-page, html.blog-tags-post-list-page, html.blog-authors-list-page
    - html.blog-authors-posts-page, html.docs-tags-list-page, html.docs-tags-doc-list-page, [class*=generatedIndexPage]
  the search page: [html.search-page-wrapper]
skip_files:
  an index: ['**/blog/archive/index.html', '**/blog/archive.html']
