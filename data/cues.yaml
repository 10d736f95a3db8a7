# Words by which kb recognises what a text says. Case does not matter.

# A summary that opens so says that its API is another name for NAME. `kb tree --suggest` puts the two together.
alias:
  before_name: [alias for, alias of, alias to, an alias for, an alias of, an alias to,
                see, same as, equivalent to, in-place version of, inplace version of]
  after_name: [的别名]

# The sections of a docstring or of an API's page, each with the titles that it goes by.
sections:
  Parameters: [args, arg, arguments, parameters, parameter, params, keyword args, keyword arguments, keyword parameters,
               kwargs, other parameters, other args, other arguments, other params, optional args, optional arguments,
               required args, required arguments, positional args, positional arguments, 参数, 关键字参数]
  Returns: [returns, return, 返回, 返回值]
  Examples: [examples, example, for example, code examples, 示例, 代码示例]
  Yields: [yields, yield]
  Raises: [raises, raise]
  Warns: [warns]
  Attributes: [attributes]
  Methods: [methods]
  Shape: [shape, shapes]
  Inputs: [inputs]
  Outputs: [outputs]
  Return type: [return type, rtype, 返回类型]
  See also: [see also]
  References: [references, reference]
  Note: [note, notes, 注意]
  Warning: [warning, warnings, 警告]
  Deprecated: [deprecated]
  Todo: [todo]
# On a page, these titles more often name a member, or a command's arguments.
only_in_docstrings: [arg, parameter, params, kwargs, optional arguments, required arguments, positional arguments]

# Regular expressions.
patterns:
  # A date in numbers, with its year, month and day as groups.
  date: '(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)'
  # A heading that is one of a procedure's steps.
  step: '\bstep \d|第[一二三\d]步|步骤 ?[一二三\d]'
  # The opening of a notice that an API is deprecated, beside "Deprecated." and "This function is deprecated".
  deprecation: '(?:该|此|本) ?(?:API|接口|函数|方法|类) ?(?:[自从在].{1,20})?(?:已经?|即将|将)被?(?:废弃|弃用)'
  # What shows that the brackets after a parameter's name hold its type. Here case matters.
  type: 'optional|Tensor|^(int|float|bool|str)\b'

# Words, or their beginnings, that the build, the audit, `kb diff` and `kb port` look for.
says:
  deprecated: [deprecat, 废弃, 弃用]
  # In release notes, beside the words for `deprecated`.
  gone: [remov, renam, replac, instead, no longer, moved, dropp, 删除, 移除, 改名, 替代]
  # In the title of a page that shows old code on purpose, beside "changelog", "release notes" and the like.
  past: [migrati, upgrad, 更新日志, 版本说明, 发版, 升级]
  # In a comment on a line of an example that is meant to fail, beside "error", "raises" and the like.
  fails: [报错, 错误]
  default: [default, 默认]
  # Before a parameter's default, beside "defaults to" and the like.
  default_is: [默认为, 默认是, 默认值为, 默认值是, "默认:", 默认：, "默认值:", 默认值：]
  # In the description of a result that is more than one value.
  several: [tuple, list, dict, 元组, 列表]

# The words by which kb recognises a part of a text. Each is a regular expression, in which case does not matter.
parts:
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
  # In a search, a page yields if its file, its folder or its title has one of these names. The vaguer names of release
  # notes also need a version among the headings.
  release_notes: ['change.?logs?', 'release.?(?:notes?|history).*', 'what.?s.?new.*', '(?:发布|版本|更新|变更)(?:说明|日志)']
  maybe_release_notes: [changes, history, news, 'releases?', '(?:community )?updates']
  blog: ['blogs?', _posts, 博客]
  archive: ['archived?', legacy, obsolete, deprecated, old]
  # The words in the header of a table of mappings: over the old names, over the new ones, and over either.
  old_column: ['\b(?:old|before|previous(?:ly)?|former|legacy|deprecated|removed|original)\b', '旧版?本?|原来?|已?废弃']
  new_column: ['\b(?:new|after|now|instead|replace(?:ment|d)?|equivalent|alternative|(?:renamed|moved) to)s?\b',
               '新版?本?|替代|对应']
  api_column: ['(?<![a-z])(?:api|name|function|method|class|classe|call|member|import|location|version)s?\b',
               '\b(?:in|since|use|with|by)\b', '接口|名称|函数|的']
  # The whole remark of such a table's row, where a call needs only the new name.
  same_remark: [consistent, identical, '(?:the )?same', renamed, moved, '(?:完全)?一致']
  # In a search, an API yields if each of its names has one of these.
  legacy_name: ['^tests?\.', '(?:^|\.)(?:tests|legacy|deprecated|compat)\.', '(?:^|\.)paddle\.(?:static|fluid)\.']
