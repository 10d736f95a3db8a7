# What kb knows of the generators' plug-ins, so that the audit knows when it is sure of a broken link.
#
#   understood: makes no page and no anchor, or only those that kb works out by itself
#   anchors:    may make anchors or labels, but no page
#   pages:      may make pages, but no anchor on another page
#   links:      may find a link's page somewhere else than where the link points
#   templates:  of those with anchors, the ones that run each page through a template engine, which drops {# comments #}
#   navigation: may lead to pages in ways that kb does not follow. It may be in another list too
#
# A plug-in that is in no other list may make pages and anchors, and may run a template engine. A name may have wildcards.

sphinx:
  understood: [
    kb.sphinx, myst_parser, myst_nb, nbsphinx, recommonmark, m2r, m2r2, numpydoc, "*[_.]theme", "*_themes", alabaster, furo,
    sphinx.ext.autodoc*, sphinx.ext.autosectionlabel, sphinx.ext.autosummary, sphinx.ext.coverage, sphinx.ext.doctest,
    sphinx.ext.duration, sphinx.ext.extlinks, sphinx.ext.githubpages, sphinx.ext.graphviz, sphinx.ext.ifconfig,
    sphinx.ext.img*, sphinx.ext.inheritance_diagram, sphinx.ext.intersphinx, sphinx.ext.linkcode, sphinx.ext.mathjax,
    sphinx.ext.napoleon, sphinx.ext.todo, sphinx.ext.viewcode, IPython.sphinxext.*, matplotlib.sphinxext.*,
    hoverxref.extension, notfound.extension, sphinx_autodoc_typehints, sphinx_codeautolink, sphinx_copybutton,
    sphinx_design, sphinx_favicon, sphinx_inline_tabs, sphinx_issues, sphinx_last_updated_by_git, sphinx_markdown_tables,
    sphinx_panels, sphinx_removed_in, sphinx_search.extension, sphinx_sitemap, sphinx_tabs.tabs, sphinx_togglebutton,
    sphinxcontrib.jquery, sphinxcontrib.katex, sphinxcontrib.log_cabinet, sphinxcontrib.mermaid, sphinxcontrib.plantuml,
    sphinxcontrib.programoutput, sphinxcontrib.spelling, sphinxcontrib.video, sphinxcontrib.youtube, sphinxcontrib_trio,
    sphinxext.opengraph]
  anchors: [breathe, click_extra.sphinx, reno.sphinxext, sphinx_argparse_cli, sphinx_click*, sphinx_paramlinks,
    sphinxarg.ext, sphinxcontrib.autodoc_pydantic, sphinxcontrib.autoprogram, sphinxcontrib.bibtex,
    sphinxcontrib.httpdomain, sphinxcontrib.towncrier*]
  navigation: [ablog, sphinx_external_toc, sphinx_gallery*, sphinx_tags, exhale]
  pages: [sphinx-apidoc, sphinx.ext.apidoc, sphinxcontrib.apidoc, sphinx_reredirects, sphinxext.rediraffe]

mkdocs:
  understood: [kb, search, autorefs, mkdocstrings, redirects, mike, offline, awesome-nav, awesome-pages, exclude,
    exclude-search, git-*, glightbox, htmlproofer, info, literate-nav, llmstxt, mermaid2, meta, minify, open-in-new-tab,
    optimize, privacy, section-index, social, typeset]
  anchors: [bibtex, include-markdown, macros, markdown-exec, markdownextradata, swagger-ui-tag, table-reader, tags]
  pages: [api-autonav, blog, coverage, gen-files, rss]
  navigation: [api-autonav, awesome-*, i18n, include_dir_to_nav, literate-nav, monorepo, multirepo,
    roamlinks, tags]
  templates: [macros, markdownextradata]
  links: [autolinks, ezlinks, i18n, roamlinks]

# Extensions of Python-Markdown, in mkdocs.yml.
markdown:
  understood: [abbr, admonition, attr_list, callouts, codehilite, def_list, extra, fenced_code, footnotes, github-callouts,
    md_in_html, mdx_math, mdx_truly_sane_lists, meta, nl2br, sane_lists, smarty, tables, toc, wikilinks, pymdownx.*]

# Generators that kb has no model of. A key inside another is written with a dot.
#
#   files:    those that give it away
#   never:    the files that it never builds, as in .gitignore
#   globs:    its settings that list files to leave out, each with the reason that kb gives
#   regexes:  those that do so by regular expressions
#   rendered: its setting that lists the only files to build
#   defaults: its setting that gives front matter to many pages
#   dates:    the keys of front matter before whose date a page is not built
#   early:    its setting that builds such a page all the same
#   myst:     whether its Markdown is MyST
others:
  Astro: {files: [astro.config.mjs, astro.config.js, astro.config.ts, astro.config.mts], never: [_*]}
  Docusaurus:
    files: [docusaurus.config.js, docusaurus.config.ts, docusaurus.config.mjs]
    never: [_*]
    globs: {exclude: excluded}
  Hugo:
    files: [hugo.toml, hugo.yaml]
    never: [/archetypes/]
    regexes: [ignoreFiles]
    defaults: cascade
    dates: [date]
    early: buildFuture
  Jekyll or Jupyter Book:
    files: [_config.yml]
    globs: {exclude_patterns: excluded}
    defaults: defaults
    dates: [date]
    early: future
  mdBook: {files: [book.toml]}
  Mintlify: {files: [mint.json]}
  MyST: {files: [myst.yml], globs: {project.exclude: excluded}, myst: true}
  Quarto:
    files: [_quarto.yml, _quarto.yaml]
    never: [_*]
    globs: {website.drafts: draft}
    rendered: project.render
  VitePress: {files: [.vitepress], globs: {srcExclude: excluded}}
  VuePress: {files: [.vuepress]}
  Zensical: {files: [zensical.toml]}

# The folders whose pages belong to tests, a demo or another project, which `kb init` excludes. A name may have wildcards.
#
#   tests:   count if they hold Python or a mkdocs.yml, or if one is inside another
#   always:  count whatever they hold
#   manuals: below these, any such folder is a chapter of the manual
fixtures:
  tests: [tests, test, "*_tests"]
  always: [fixtures, testdata, test_data, test-data, __fixtures__, __snapshots__, __tests__, demo, demos, playground,
    playgrounds, "template-*", vendor, third_party]
  manuals: [doc, docs, documentation, content]

# Folders that are named for the code in them. They say nothing of a tag, although "internals" does.
code_folders: [internal]

# Folders, and captions in an outline, that say nothing of their pages and so make no category.
no_category:
  folders: [doc, docs, source, src]
  captions: [contents, table of contents, 目录]
