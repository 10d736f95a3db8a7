# What some projects write in their pages, beyond Markdown and reStructuredText.

# A marker and a name, as in "COPY-FROM: demo.add" or "COPY-FROM: demo.add:short", stand for the example in that API's
# docstring. Paddle's reference pages do this. A source's `example_markers` in kb.yaml replaces the list.
example_markers: ["COPY-FROM:"]

# Directives that state a fact, and are shown with their name before it: "Availability: Unix."
labelled_directives: [availability, audit-event, engine-support]

# Directives whose content no page shows. Each of SQLAlchemy's changelogs includes all the earlier ones in this one.
hidden_directives: [changelog_imports]

# Directives that describe a subcommand of the program that they are named after. NAME-option describes its options.
command_directives: [django-admin]

# Directives whose content is reStructuredText, beside the admonitions. The audit checks the markup in no others.
prose_directives: [admonition, attribute, autoclass, autofunction, automodule, class, compound, confval, container, data,
  describe, envvar, exception, figure, function, glossary, list-table, method, module, only, option, sidebar, table, topic]

# Headings that name a part of a page. A page that opens with one, and has more like it, is named after its file.
section_titles:
  [abstract, background, context, description, goal, goals, intro, introduction, motivation, objective, objectives,
   overview, preface, prerequisites, problem, problem statement, purpose, requirements, status, summary, synopsis,
   contents, table of contents, usage, 前言, 引言, 概述, 概要, 概览, 简介, 介绍, 背景, 背景介绍, 动机, 目标, 目的, 目录, 摘要]

# Titles that say nothing without their section's name, which kb puts before them: "Training: Overview".
general_titles: [intro, introduction, overview, readme, summary, 介绍, 概述, 概览, 简介]

# Modules that examples use under these names with no import.
implied_imports: {np: numpy, pd: pandas, pl: polars, plt: matplotlib.pyplot, mpl: matplotlib, nx: networkx, sns: seaborn,
  tf: tensorflow, xr: xarray}

# A label that spells an API's name with underscores, after this prefix, leads to that API. Paddle's site makes them.
api_label: '_?(?:cn_)?api_(?!guide)'
# Such labels also name these modules, which the package has since lost.
lost_modules: [fluid, fluid.clip, fluid.initializer, fluid.io, fluid.layers, fluid.metrics, fluid.nets, fluid.optimizer]
