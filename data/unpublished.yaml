# How authors keep text off their sites. kb's exports leave it out too.

# By the reason that kb gives: the keys of a page's front matter or a notebook's metadata, with the values that count.
# A key inside another is written with a dot. "*" is any value but false, even none. Case does not matter.
front_matter:
  draft:
    draft: [true]
    published: [false]
    publish: [false]
  unlisted:
    unlisted: [true]
    hidden: [true]
    private: [true]
    headless: [true]
    render: [false]
    build.render: [false, never, link]
    _build.render: [false, never, link]
    build.list: [false, never]
    _build.list: [false, never]
  not searchable:
    search: [false]
    search.exclude: [true]
    nosearch: ["*"]
    no-search: ["*"]
    pagefind: [false]
    in_search_index: [false]
    searchable: [false]
    search_exclude: [true]
    exclude_search: [true]
    exclude_from_search: [true]
    excludesearch: [true]
    searchhidden: [true]
    noindex: [true]
    robots: [noindex]
    html_meta.robots: [noindex]
    myst.html_meta.robots: [noindex]

# Keys of front matter with the day on which a page is first published, and the day on which it no longer is.
first_day: [publishdate, pubdate]
expiry_day: [expirydate, unpublishdate]

# Files whose keys hold for every page in their folder and below it.
folder_files: [.meta.yml, _metadata.yml]

# The pages in these folders are drafts, whichever generator builds the site.
draft_folders: [_drafts]

jekyll:
  # What it adds to the `exclude` of _config.yml.
  exclude: [gemfiles, node_modules, vendor/bundle/, vendor/cache/, vendor/gems/, vendor/ruby/]
  # Names that Liquid knows while the published site is built.
  values: {jekyll.environment: production}

# The parts of a notebook's cell that each tag removes. A tag may have "_" for "-". One such as hide-input only folds.
cell_tags:
  remove-cell: [input, output]
  remove-input: [input]
  remove-output: [output]
  remove-outputs: [output]
  remove-stdout: [stdout]
  remove-stderr: [stderr]

# The same for an option in a cell's metadata, or in a line of its code that starts with "#|".
cell_options:
  "nbsphinx: hidden": [input, output]
  "include: false": [input, output]
  "hide": [input, output]
  "echo: false": [input]
  "hide_input: true": [input]
  "hide_input": [input]
  "output: false": [output]
  "hide_output": [output]

# The tags of Sphinx's `only` that are set, and those that are not, while it builds HTML. Any other may be either.
html_tags: [html, format_html, builder_html]
other_tags: [latex, latexpdf, pdf, epub, man, text, texinfo, gettext, xml, rinoh, format_latex, builder_latex, builder_epub]
