# MkDocs with its own two themes, Material for MkDocs, and Zensical.
detect: ['meta[name=generator][content*=mkdocs i], meta[name=generator][content*=zensical i], .md-content, script[src*="search/main.js"]']
content: [article.md-content__inner, '[itemprop=articleBody]']
ignore: [.md-content__button, .md-source-file, .md-feedback, .md-tags, .twemoji, .md-post--excerpt]
tab_labels: [.tabbed-labels > label, .tabbed-set > label]
tab_panels: [.tabbed-block, '.tabbed-set > .tabbed-content:not(:has(> .tabbed-block))']
sidebar: [.md-nav--primary, '#navbar-collapse']
current: [a.md-nav__link--active, .wy-menu a.current]
search_index: search/search_index.json
skip:
  the search page: ['h1#search ~ #mkdocs-search-results']
