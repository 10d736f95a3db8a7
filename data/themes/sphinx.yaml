# Sphinx, with its own themes, Read the Docs', Furo, PyData's and the Book theme.
detect:
  - script[src*="documentation_options.js"], script[src*="_static/doctools.js"], link[href*="_static/pygments.css"]
  - meta[name=generator][content^=Docutils]
content: ['[itemprop=articleBody]', article.bd-article, 'div.body[role=main]', div.body]
around: [.related, .sphinxsidebar]
ignore:
  - .toctree-wrapper, .contents.topic, .contents.local, .viewcode-link, .eqno, .backrefs, .onlyprint
  - .sphx-glr-download-link-note, .sphx-glr-footer, .sphx-glr-signature, .sphx-glr-timing, .nbinput .prompt, .nboutput .prompt
admonitions: [div.versionadded, div.versionchanged, div.versionremoved, div.deprecated, div.deprecated-removed]
titles: [span.versionmodified, p.rubric, p.topic-title, em.stableabi, em.refcount]
tab_labels: [.sd-tab-label, .tab-set > .tab-label]
tab_panels: [.sd-tab-content, .tab-set > .tab-content]
sidebar: [.sidebar-tree]
current: ['a.current[href="#"], a.current[href=""]']
breadcrumbs: ['.related:first-of-type li.nav-item a, body > .related li.nav-item a']
search_index: searchindex.js
skip_files:
  an index: ['genindex*.html', 'genindex*/', '*-modindex.html', '*-modindex/', modindex.html]
  a listing of source code: [_modules/]
skip:
  the search page: ['h1#search-documentation, .bd-search-container, [role=main] > div#search-results:not(.section)']

# objects.inv names the objects of every domain. Without it, an id is enough for these.
objects:
  - heads:
      class: dl.py:is(.class, .exception) > dt[id]
      function: dl.py.function > dt[id]
      method: dl.py.method > dt[id]
      property: dl.py.property > dt[id]
      attribute: dl.py:is(.attribute, .data) > dt[id]
    language: python
  - heads:
      c-function: dl.c.function > dt[id]
      c-macro: dl.c:is(.macro, .enumerator) > dt[id]
      c-member: dl.c:is(.member, .var) > dt[id]
      c-type: dl.c > dt[id]
    language: c
    name: {match: '^c\.(.+)'}
