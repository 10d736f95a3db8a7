# Words by which kb recognises what a text says. Case does not matter.

# A summary that opens so says that its API is another name for NAME. `kb tree --suggest` puts the two together.
alias:
  before_name: [alias for, alias of, alias to, an alias for, an alias of, an alias to,
                see, same as, equivalent to, in-place version of, inplace version of]
  after_name: [的别名]

# Other titles of the parts that `kb mcp` keeps when it shortens an API's page.
parts:
  parameters: [args, 参数]
  returns: [返回]
  examples: [example, 代码示例]

# Words, or their beginnings, that the audit, `kb diff` and `kb port` look for.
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
