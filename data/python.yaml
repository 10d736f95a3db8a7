# The idioms that the Python harvest knows by name. Lists under "patterns" take * and ?.

# Called as function(object, text), these attach a docstring. A source adds its own with `docstring_functions`.
docstring_functions: [add_docstr, _add_docstr, reset_docstr, add_docstring, set_docstring]

# Called as function(module name, object name, text). The text may be a pair of a member's name and its text.
docstring_by_name_functions: [add_newdoc]

# Called as function(text, table), these fill each %(key)s, and indent the value as far as the key is indented.
template_functions: [docformat]

# Called as function(text), these only remove its margin.
dedent_functions: [dedent, dedents, unindent_string]

# Keyword arguments that say what a field, a parameter or a descriptor means: Field(description=...), Option(help=...).
description_keywords: [description, help, doc]

patterns:
  # Functions and classes that put docstrings together. kb follows these whatever their length. Others are followed
  # where their code mentions __doc__.
  docstring_tools: ["*doc*", "*Doc*"]

  # Decorators that make a method a property.
  properties: ["*property", "*Property", getter, setter, deleter, "*_readonly", "memoized_attribute", cached_value]

  # A property that returns such a class is an accessor, and has that class's members: `Expr.str.contains`.
  accessors: ["*Accessor", "*NameSpace", "*Namespace"]

  # Base classes, by their qualified names, under which a method is written without `self`.
  interfaces: ["zope.interface.*Interface", "*.interfaces.I[A-Z]*"]

  # Decorators and base classes that make a constructor from a class's fields.
  dataclasses: [dataclass, define, frozen, mutable, s, attrs, NamedTuple, TypedDict, BaseModel, BaseSettings, Struct,
    SQLModel]
  # Of those, the ones whose fields can only be passed by keyword.
  keyword_only: [TypedDict, BaseModel, BaseSettings, SQLModel]

  # Calls that stand where a default would, and hold the real default and the description.
  fields: [field, Field, ib, attrib, Factory, Option, Argument, Query, Path, Body, Header, Cookie, Form, File]

  # Decorators that describe one parameter of the function under them, as Click's do.
  parameter_decorators: [option, argument]

  # Decorators that deprecate the whole function or class, not one of its parameters.
  deprecations: [deprecated, _deprecated, deprecate, deprecate_func, deprecate_function, deprecated_cls,
    deprecated_class, "deprecated_*property", deprecate_with_doc, deprecated_api]
  # Decorators that keep an old keyword working. They are given the old name, and then any new one.
  keyword_deprecations: ["*renam*", "*deprecat*_param*", "*deprecat*_kwarg*", "*deprecat*_arg", "*deprecat*_argument",
    "*deprecat*_alias*", "*deprecat*_keyword*", delete_parameter]

  # Folders and modules that are no API, unless the source has `private: true`.
  tests: [tests, "*_tests", conftest]
  vendored: [vendor, vendored, third_party, thirdparty, extern, externals, site-packages, dist-packages]
  samples: [example, examples]
  # The same, unless they are inside a package and hold no test function: `werkzeug.test` is API.
  maybe_tests: [test, "test_*", "*_test"]
  # The same, but only outside a package: `pkg.tools` is API, and `tools/` beside `pkg/` is not.
  scripts: [setup, conf, noxfile, toxfile, fabfile, tasks, duties, dodo, pavement, hatch_build, pdm_build, versioneer,
    manage, doc, docs, bench, benchmarks, scripts, tools, build]

  # Modules that are internal though no underscore says so. Most are found by the rule in docs/python-packages.md.
  internal_modules: ["*.internal", "*.internals", "*.impl", "*.src", "*.benchmarks"]
