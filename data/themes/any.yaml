# What holds for a page of any generator: landmarks, authors' marks, and the classes that many themes share.
# docs/built-sites.md describes each key.

content: ['main article[role=main]', 'main:not([hidden])', '[role=main]', article, '#main-content', '#content', '#main']
around:
  - body > header, body > div > header, aside, [role=banner], [role=complementary]
  - '#header, #footer, #sidebar, #menu, #nav, #navbar, #navigation'
  - body > .header, .footer, .sidebar, .menu, .nav, .navbar, .navigation, .skip-link
ignore:
  - nav, footer:not(blockquote *), [role=navigation], [role=contentinfo], [role=search], main > aside:has(nav)
  - '[data-pagefind-ignore], [data-search-exclude]:not(h1, h2, h3, h4, h5, h6)'
  - '[hidden]:not([role=tabpanel], [hidden=until-found])'
  - ':is([style*="display:none" i], [style*="display: none" i], [style*="display : none" i]):not([role=tabpanel])'
  - .sr-only, .visually-hidden, .breadcrumb, .breadcrumbs, .toc, .table-of-contents, .pagination, .edit-link
  - .headerlink, .header-anchor, .hash-link, .anchor-link, .permalink, .footnote-backref, [role=doc-backlink]:not(.label *)
  - .linenos, .lineno, .gutter, .line-numbers-rows, .chroma .ln, .chroma .lnt
  - .copybtn, .copy-button, .copy-btn, .btn-copy, .copy-code, .copybutton, pre .copy, clipboard-copy
  - a[aria-hidden=true]
# A table that holds a page's headings, or code beside its line numbers, only lays them out.
unwrap: ['table:has(h1, h2)', .highlighttable, .lntable, .rouge-table, 'table[role=presentation]']
math: [.katex, .katex-display, .math, .arithmatex, mjx-container, 'script[type^="math/tex"]']
admonitions: [.admonition, .markdown-alert, .callout, .alert]
titles: [.admonition-title, .markdown-alert-title, .callout-title, .alert-heading]
tab_labels: ['[role=tab]']
tab_panels: ['[role=tabpanel]']

sidebar: [nav, aside, '[role=navigation]', .sidebar]
groups: [li]
captions: [p.caption]
current: ['a[aria-current=page]']
breadcrumbs: ['[aria-label*=breadcrumb i] li a[href], .breadcrumb a[href], .breadcrumbs a[href]']
parent: ['[rel~=up][href]']
next: ['[rel~=next][href]']

skip:
  a redirect: ['meta[http-equiv=refresh i]:is([content*=url i], [content*=";"]:not([content$=";"]))']
  marked noindex: ['meta[name=robots i][content*=noindex i], meta[name=robots i][content=none i]']
skip_files:
  the page for a wrong address: [/404.html, /404/index.html]
  a file of the theme, or a download: [_static/, _downloads/]
  a copy for printing: ['_print/', 'print_page/', print_page.html]
