# What the Python harvest knows by name.

# Called as function(object, text), these attach a docstring. A source adds its own with `docstring_functions`.
docstring_functions: [add_docstr, _add_docstr, reset_docstr, add_docstring, set_docstring]

# Called as function(module name, object name, text). The text may be a pair of a member's name and its text.
docstring_by_name_functions: [add_newdoc]

# Folders and modules that are no API, unless the source has `private: true`.
tests: [test, tests, "test_*", "*_test", "*_tests", conftest]
vendored: [vendor, vendored, third_party, thirdparty, extern, externals, site-packages, dist-packages]
samples: [example, examples]

# The same, but only outside a package: `pkg.tools` is API, and `tools/` beside `pkg/` is not.
scripts: [setup, conf, noxfile, toxfile, fabfile, tasks, duties, dodo, pavement, hatch_build, pdm_build, versioneer, manage,
  doc, docs, bench, benchmarks, scripts, tools, build]
