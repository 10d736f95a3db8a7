# PaddlePaddle's PyTorch mapping documents, in their 2023, 2024 and 2025 forms.
# In each list of names, the first is the current one. Case, spacing and full-width forms do not matter.
categories:
  identical: [API 完全一致]
  call-differs: [仅 API 调用方式不一致]
  no-args: [无参数]
  same-args: [参数完全一致, 参数一致]
  args-renamed: [仅参数名不一致, 仅参数名不同, 仅参数命名不一致]
  target-more-args: [paddle 参数更多, 仅 paddle 参数更多]
  default-differs: [参数默认值不一致, 仅参数默认值不一致]
  source-more-args: [torch 参数更多, 仅 torch 参数更多]
  usage-differs: [输入参数用法不一致, 参数不一致, 部分参数不一致, 参数用法不一致, "用法不同：涉及上下文修改", 用法不同]
  type-differs: [输入参数类型不一致]
  return-differs: [返回参数类型不一致]
  composite: [组合替代实现, 组合实现]
  deletable: [可删除, 可以直接删除]
  in-development: [映射关系开发中]
  missing: [功能缺失]
  alias: [API 别名]

sections:
  params: [参数映射, 参数差异, 不一致的参数, 一致的参数, torch 多的参数]
  examples: [转写示例, 转写实例, 代码转写, 代码示例]

columns:
  note: [备注]
  category: [映射分类, 映射关系分类]
  number: [序号]

markers:
  source: [PyTorch, torch]
  target: [Paddle, PaddlePaddle]
  suffix: [写法, 中的写法, 版本, 示例]

phrases:
  unsupported: [暂无转写方式, 无转写方式, 无法转写, 暂不支持, Paddle 无此功能, PaddlePaddle 无此功能]
  rewrite: [需要转写, 需转写, 进行转写, 转写方式, 对应 Paddle 中的]
  drop: [可直接删除, 直接删除即可, 可以直接删除, 可删除]
  keep-default: [保持默认, 使用默认即可]
  set-value:
    [需设置为, 需要设置为, 应设置为, Paddle 设置为, 需设为, 应设为, 需要设为, 将其设为, 将其设置为, 需保持与,
     需要保持与, 需要根据, 进行设置, 并设置, 进行参数设置, 应设置该值为, 令其为, 可以指定]
  same: [无需转写, 不需要转写, 无需进行转写, 完全一致, 仅参数名不一致, 仅参数名不同, 支持更多功能]
  default-differs: [默认值不一致, 默认值不同, 未输入该参数时需要转写]
  opposite: [意义相反, 功能相反, 取值相反, 用法相反, 刚好相反, 正好是相反, 正好相反, 含义相反, 逻辑相反, 作用相反, 两者相反]
  returns: [返回值, 返回参数, 返回类型]

# Most of Paddle's APIs take a name for the operation, which changes no result, so its tables leave it out.
ignored_params:
  source: [name]
  target: [name]

macros:
  alias: [ALIAS-REFERENCE-ITEM]
  missing: [NOT-IMPLEMENTED-ITEM]
  in-development: [IN-DEVELOPMENT-PATTERN]

# The overview's stock remarks, for readers who know no Chinese.
translations:
  "实验阶段不稳定 API ，无需新增": Experimental and unstable, so it will not be added.
  "废弃 API ，无需新增": Deprecated, so it will not be added.
  "可新增，且框架底层有相关设计，成本低": Could be added at little cost.
  "可新增，但框架底层无相关设计，成本高": Could be added, but the framework lacks the groundwork.
  "有对应相近功能但设计差异大无法映射，一般无需新增": A similar feature exists, with a design too different to map.
