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

# The words by which kb recognises a part of a text. Each is a regular expression, in which case does not matter.
cues:
  optional: [optional, 可选]
  # What stands before a default value: in a parameter's type, and in its description.
  default_in_type: ['defaults?(?: to| is)?(?: *[:=] *| +)', '默认值?[为是：:] *']
  default_in_prose: ['\bdefaults?(?: value)?(?: (?:to|is)\b ?:?| ?[:=]|(?= ))', '默认值?[为是：:]?[：:]?']
  # A short text with one of these sends its reader to another API. One that opens with the second kind says no more.
  pointer: ['\b(?:see|refer to|alias|same as|version of)\b', 参考, 参见, 详见, 别名, 版本]
  only_pointer: ['(?:please )?(?:see|refer to)\b', '请?(?:参考|参见|详见)', '(?:returns?|返回值?) ?[:：]']
  # How the first of a row of numbered headings starts, and how one after it does.
  first_number: ['[01][.、) ]', '一[、. ]']
  next_number: ['[12二]']
