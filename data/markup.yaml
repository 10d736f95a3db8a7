# What some projects write in their pages, beyond Markdown and reStructuredText.

# A marker and a name, as in "COPY-FROM: demo.add" or "COPY-FROM: demo.add:short", stand for the example in that API's
# docstring. Paddle's reference pages do this. A source's `example_markers` in kb.yaml replaces the list.
example_markers: ["COPY-FROM:"]

# Directives that state a fact, and are shown with their name before it: "Availability: Unix."
labelled_directives: [availability, audit-event]

# Directives that describe a subcommand of the program that they are named after. NAME-option describes its options.
command_directives: [django-admin]

# Headings that name a part of a page. A page that opens with one, and has more like it, is named after its file.
section_titles:
  [abstract, background, context, description, goal, goals, intro, introduction, motivation, objective, objectives,
   overview, preface, prerequisites, problem, problem statement, purpose, requirements, status, summary, synopsis,
   contents, table of contents, usage, 前言, 引言, 概述, 概要, 概览, 简介, 介绍, 背景, 背景介绍, 动机, 目标, 目的, 目录, 摘要]
