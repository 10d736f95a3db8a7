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
