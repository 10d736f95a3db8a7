# Mapping documents in plain English, for any pair of libraries.
# In each list of names, the first is the current one. Case and spacing do not matter.
categories:
  identical: [identical]
  call-differs: [only the call differs, call differs]
  no-args: [no parameters, no arguments]
  same-args: [same parameters, same arguments]
  args-renamed: [parameters renamed, arguments renamed]
  target-more-args: [target has more parameters, target has more arguments]
  default-differs: [defaults differ, default differs]
  source-more-args: [source has more parameters, source has more arguments]
  usage-differs: [parameter usage differs, usage differs]
  type-differs: [parameter types differ, types differ]
  return-differs: [return value differs]
  composite: [composed of several calls, composite]
  deletable: [can be deleted]
  in-development: [in development]
  missing: [missing feature, missing]
  alias: [alias]

sections:
  params: [Parameters, Arguments]
  examples: [Examples, Example]

columns:
  note: [Notes, Note, Remarks, Remark]
  category: [Category]

markers:
  source: [Before]
  target: [After]
  suffix: [version]

phrases:
  unsupported: [unsupported, not supported, no equivalent]
  rewrite: [rewrite, rewritten, rewriting]
  drop: [drop it, can be dropped, remove it, can be removed, leave it out]
  keep-default: [keep the default, keep its default]
  set-value: [set it to, must be set to, set it]
  same: [no rewrite, no rewriting]
  default-differs: [default differs, defaults differ, different default]
  opposite: [the opposite, opposite meaning, inverted, negated]
  returns: [return value]

# Parameters that the audit leaves alone. A target's name for the operation changes no ported call.
ignored_params:
  source: []
  target: [name]
