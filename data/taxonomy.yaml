# The tags that kb gives to pages. docs/classifying.md describes this format, and how a project extends it.
#
# A place decides: it is the name of a folder, or a title in the site's navigation. A cue only suggests: it is a set
# of words to look for in one part of a page. Case, plurals and endings such as -ing do not matter.
# `python bench/tags.py --fit` suggests weights for the cues that go by content.

fillers: [doc, documentation, document, guide, manual, note, page, topic, and, the, user, usage, 文档, 指南, 手册, 教程, 说明]

untagged: [api, api reference, reference, release notes, changelog, change log, changes, history, what's new, news, blog, license, faq,
  frequently asked questions, issue template, pull request template, authors, contributors, acknowledgements,
  acknowledgments, credits, maintainers, sponsors, team, support, getting help, security policy, vulnerability disclosure, 致谢,
  help, resources, learning resources, videos, roadmap, 发布说明, 版本说明, 更新日志, 更新说明, 变更日志,
  常见问题, 常见问题与解答, 许可证, 博客]

tags:
  design-doc:
    title: Design docs
    labels: [设计文档]
    introduction: How the system is built and why, with the alternatives that were weighed.
    places: [design, rfc, adr, proposal, design proposal, enhancement proposal, decision, decision record,
      architecture decision, architecture decision record, architecture, internals, 设计, 架构, 架构设计, 提案, 设计思想]
    cues:
      - {in: place, weight: 2, words: [enhancement, spec, implementation, under the hood, 原理, 实现]}
      - {in: title, weight: 1.8, words: [design, design doc, rfc, adr, proposal, internals, 设计, 提案]}
      - in: title
        weight: 0.55
        words: [architecture, survey, analysis, refactor, implementation, mechanism, 架构, 调研, 重构, 实现, 原理, 机制]
      - in: opening
        weight: 1.05
        words: [rfc, start date, feature name, tracking issue, this proposal, we propose, this design, design doc,
          status, draft, proposed, superseded, 提案, 本设计, 设计文档]
      - in: headings
        weight: 0.95
        words: [motivation, rationale, alternatives, drawbacks, prior art, unresolved questions, open questions,
          non-goals, goals, future work, future possibilities, proposal, proposed, detailed design, design details,
          consequences, decision, test plan, user stories, risks, abstract, implementation history, 动机, 设计目标,
          非目标, 备选方案, 替代方案, 详细设计, 设计方案, 方案设计, 总体设计, 未来工作, 用户故事, 设计细节, 风险, 排期]
      - in: headings
        weight: 0.5
        words: [design, implementation, architecture, background, problem, solution, challenge, compatibility, survey,
          algorithm, overview, todo, discussion, 设计, 实现, 架构, 背景, 方案, 调研, 现状, 挑战, 原理]
      - in: text
        weight: 0.45
        words: [propose, proposal, design, rfc, approach, alternative, trade-off, in the future, existing, motivation,
          downside, challenge, refactor, 设计, 方案, 提出, 现有, 未来, 重构, 权衡]
      - in: text
        weight: 0.2
        words: [we need, we could, we plan, we want, we should, would, might, currently, thus, however, 我们需要, 我们希望,
          考虑, 期望, 目前]
      - in: text
        weight: 0.3
        words: [implementation, implement, responsible for, module, interface, internal, abstraction, mechanism,
          architecture, layer, 实现, 负责, 模块, 接口, 内部, 抽象, 机制, 架构]
      - {in: text, weight: -0.45, words: [you, your, please, tutorial, 你, 您, 请参, 教程]}
      - {in: shape, weight: 0.8, words: [among-code]}

  basic-concept:
    title: Basic concepts
    labels: [基本概念]
    introduction: What a newcomer reads first, to learn the main ideas and take the first steps.
    places: [concept, core concept, key concept, basics, beginner, getting started, get started, quick start,
      quickstart, fundamentals, essentials, terminology, 概念, 核心概念, 基础, 基础知识, 入门, 新手入门, 快速入门, 快速开始,
      快速上手]
    cues:
      - {in: place, weight: 2, words: [tutorial, intro, introduction, learn, api guide, 教程, 简介]}
      - in: title
        weight: 1.8
        words: [concept, basic, what is, getting started, get started, quick start, quickstart, first steps, first,
          fundamentals, glossary, terminology, beginner, hello world, at a glance, 概念, 基础, 基本, 入门, 什么是, 是什么,
          快速开始, 上手, 术语, 第一步, 第一个, 新手, 初识]
      - {in: title, weight: 0.55, words: [introduction, intro, why, overview, components, tutorial, 简介, 介绍, 概述, 组件, 为什么, 教程]}
      - in: opening
        weight: 0.35
        words: [is a, is an, is the, are the, concept, basic, introduce, learn, fundamental, 是一个, 是一种, 是指, 概念, 基本,
          基础, 了解]
      - in: headings
        weight: 0.5
        words: [what is, what are, why, concept, recap, what's next, next steps, basic, introduction, definition, types,
          key features, 什么是, 为什么, 概念, 小结, 下一步, 接下来, 基本, 基础, 类型]
      - in: text
        weight: 0.2
        words: [concept, basic, fundamental, simplest, is called, known as, represents, think of, refers to, consists of,
          beginner, learn more, 概念, 基本, 最简单, 称为, 表示, 组成, 代表, 新手, 了解更多]
      - in: text
        weight: 0.3
        words: [declare, define, field, value, type, string, list, for example, 声明, 定义, 字段, 类型, 字符串, 列表, 例如]

  advanced-usage:
    title: Advanced usage
    labels: [进阶使用]
    introduction: How to tune, extend, deploy and debug, for those who know the basics.
    places: [advanced, advanced tutorial, advanced feature, performance, performance tuning, tuning,
      best practices, recipes, cookbook, 进阶, 高级, 高阶, 高级用法, 高级特性, 性能调优, 性能优化, 最佳实践]
    cues:
      - in: place
        weight: 2
        words: [deploy, deployment, distributed, custom, extending, migration, convert, porting, debugging, optimization, integration,
          operations, configuration, flags, inference, 部署, 分布式, 自定义, 扩展, 迁移, 调试, 配置, 环境变量]
      - {in: place, weight: 1, words: [how to, howto]}
      - in: title
        weight: 1.15
        words: [advanced, custom, customize, performance, tuning, optimization, optimize, profiling, profiler, speed up,
          accelerate, best practice, practice, extend, extension, 进阶, 高级, 自定义, 性能, 调优, 加速, 实践, 扩展]
      - in: title
        weight: 0.65
        words: [deploy, deployment, distributed, parallel, debug, troubleshooting, plugin, enable, using, use, with,
          integrate, integration, migrate, migration, upgrade, how to, 部署, 分布式, 并行, 调试, 插件, 启用, 使用, 集成, 迁移,
          升级, 如何]
      - in: opening
        weight: 0.45
        words: [advanced, by default, sometimes, in some cases, if you need, if you want, how to, however, already,
          高级, 进阶, 默认情况, 有时, 某些, 如果你, 如果您, 如何, 场景]
      - in: headings
        weight: 0.55
        words: [advanced, performance, enable, prerequisites, usage, deploy, verify, troubleshooting, best practice,
          install, results, demo, how to use, 进阶, 性能, 启用, 开启, 前提条件, 使用方法, 部署, 验证, 实践, 安装, 效果]
      - in: text
        weight: 0.2
        words: [performance, overhead, speed up, faster, throughput, latency, bottleneck, accelerate, large scale,
          性能, 开销, 加速, 吞吐, 延迟, 瓶颈, 速度, 大规模, 提升]
      - in: text
        weight: 0.4
        words: [advanced, custom, enable, override, in some cases, environment variable, manually, directly, instead of,
          third party, scenario, 高级, 自定义, 开启, 启用, 某些情况, 环境变量, 手动, 第三方, 场景]

  dev-standard:
    title: Dev standards
    labels: [开发标准]
    introduction: The rules and procedures for those who work on the project itself.
    places: [contributing, contribution, contributor, governance,
      style guide, coding style, coding standard, conventions, code of conduct, 贡献, 贡献者, 参与贡献, 开发规范, 规范]
    cues:
      # Such a guide may be for those who write plug-ins, so its pages' words must agree.
      - {in: place, weight: 5, words: [dev guide, developer guide, development guide, 开发指南, 开发者指南]}
      - {in: place, weight: 2.5, words: [dev, devel, development, maintainer]}
      # These as often hold pages for those who use the project, or extend it.
      - {in: place, weight: 1, words: [developer, community, 开发者, 社区]}
      - in: title
        weight: 2.15
        words: [contributing, contribution, contributor, guidelines, convention, style guide, code style, coding style,
          standard, code review, review, pull request, pr, governance, membership, code of conduct, maintainer, commit,
          cherry pick, 贡献, 规范, 标准, 约定, 准则, 评审, 审查, 治理, 风格, 维护者, 成员]
      - in: title
        weight: 0.95
        words: [release, versioning, development, developer, ci, unit test, e2e, add, new, docs, documentation,
          github, git, workflow, process, policy, from source, 发布, 发版, 开发, 提交, 撰写, 单元测试, 新增, 文档, 流程]
      - in: opening
        weight: 0.6
        words: [contribute, contribution, contributor, developer, guidelines, convention, thank, welcome, community,
          贡献, 开发者, 规范, 感谢, 欢迎, 社区]
      - in: headings
        weight: 0.45
        words: [pull request, pr, commit, review, fork, branch, unit test, style, naming, convention, release, issue,
          maintainer, contribute, documentation, ci, 提交, 评审, 分支, 单元测试, 单测, 规范, 命名, 贡献, 注释]
      - in: text
        weight: 0.65
        words: [pull request, pr, contributor, contribution, contribute, reviewer, review, maintainer, commit, fork,
          approve, cla, bug fix, your change, 贡献, 评审, 合入, 维护者, 提交代码, 审核]
      - in: text
        weight: 0.3
        words: [git, github, ci, unit test, guidelines, convention, lint, repository, branch, codebase, style, issue,
          规范, 单测, 单元测试, 仓库, 分支, 风格, 代码库, 注释]
      - {in: text, weight: 0.15, words: [must, should, make sure, please, 必须, 应该, 应当, 禁止, 确保, 不要]}
