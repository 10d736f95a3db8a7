# The tags that kb gives to pages. docs/classifying.md describes this format, and how a project extends it.
#
# A place is a word in a folder's name, or in a title of the site's navigation. A cue is a set of words to look for
# in one part of a page, with the weight that they carry. Case, plurals and endings such as -ing do not matter.

untagged: [release notes, changelog, change log, what's new, news, blog, license, faq, frequently asked questions,
  api reference, 发布说明, 版本说明, 更新日志, 更新说明, 变更日志, 常见问题, 许可证]

tags:
  design-doc:
    title: Design docs
    labels: [设计文档]
    introduction: How the system is built and why, with the alternatives that were weighed.
    places: [design, rfc, adr, proposal, enhancement, decision, architecture, internals, 设计, 架构, 提案]
    cues:
      - in: title
        weight: 3
        words: [design, design doc, rfc, adr, proposal, architecture, internals, 设计, 架构, 提案]
      - in: headings
        weight: 1.5
        words: [motivation, rationale, alternatives, drawbacks, prior art, unresolved questions, open questions,
          non-goals, goals, future work, future possibilities, proposal, proposed, detailed design, design details,
          consequences, test plan, 动机, 设计目标, 备选方案, 替代方案, 详细设计, 设计方案, 方案设计, 总体设计, 未来工作]
      - in: headings
        weight: 0.7
        words: [design, implementation, architecture, background, problem, solution, challenge, compatibility, survey,
          设计, 实现, 架构, 背景, 方案, 调研, 现状]
      - in: text
        weight: 0.5
        words: [propose, proposal, design, rfc, approach, alternative, implementation, we need, we could, we plan,
          trade-off, currently, existing, responsible for, would, in the future, 设计, 方案, 提出, 架构, 现有, 负责]
      - in: text
        weight: -0.5
        words: [you, your, please, tutorial, 你, 您可以, 你可以, 教程]
      - {in: shape, weight: 0.7, words: [native-code]}
    topics:
      motivation: {title: Motivation, labels: [设计思想], places: [motivation]}
      execution: {title: Execution, labels: [执行流程], places: [execution]}
      core-concepts: {title: Core concepts, labels: [核心概念], places: [concepts]}
      data-types: {title: Data types, labels: [数据类型], places: [data type]}
      memory: {title: Memory, labels: [内存管理], places: [memory]}
      multi-device: {title: Multi-device, labels: [多设备支持], places: [multi device]}
      dynamic-rnn: {title: Dynamic RNN, labels: [动态 RNN], places: [rnn]}
      concurrency: {title: Concurrency, labels: [并发编程], places: [concurrent]}
      gradient-updates: {title: Gradient updates, labels: [梯度更新算法], places: [algorithm]}
      networks: {title: Networks, labels: [复杂网络设计], places: [network]}
      modules: {title: Modules, labels: [代码结构和重要模块], places: [modules]}
      language-interfaces: {title: Language interfaces, labels: [多语言接口], places: [interface]}
      distributed-training: {title: Distributed training, labels: [分布式训练], places: [dist train]}

  basic-concept:
    title: Basic concepts
    labels: [基本概念]
    introduction: What a newcomer reads first, to learn the main ideas and take the first steps.
    places: [concept, basics, beginner, getting started, get started, quick start, quickstart, tutorial, fundamentals,
      essentials, 概念, 基础, 入门, 新手, 快速开始, 快速上手]
    cues:
      - in: title
        weight: 2
        words: [concept, basic, introduction, intro, what is, why, getting started, quick start, quickstart,
          first steps, fundamentals, glossary, terminology, beginner, overview, components, 概念, 基础, 基本, 入门,
          简介, 介绍, 什么是, 是什么, 快速, 术语, 概述, 第一步, 组件]
      - in: headings
        weight: 0.7
        words: [what is, what are, concept, recap, what's next, next steps, basic, create, 什么是, 概念, 小结, 下一步,
          基本, 创建]
      - in: text
        weight: 0.5
        words: [concept, learn, basic, simplest, let's, is called, represents, think of, tutorial, is a, declare,
          概念, 学习如何, 基本, 最简单, 称为, 表示, 教程, 声明]
      - {in: shape, weight: 0.5, words: [short]}

  advanced-usage:
    title: Advanced usage
    labels: [进阶使用]
    introduction: How to tune, extend, deploy and debug, for those who know the basics.
    places: [advanced, how to, howto, performance, tuning, best practices, recipes, cookbook, deployment, 进阶, 高级,
      高阶, 性能, 调优, 最佳实践, 部署]
    cues:
      - in: title
        weight: 2
        words: [advanced, custom, customize, performance, tuning, optimization, profiling, deploy, deployment,
          distributed, debug, extend, plugin, best practice, configure, enable, using, integration, migrate, 进阶,
          高级, 自定义, 性能, 调优, 优化, 部署, 分布式, 调试, 扩展, 插件, 最佳实践, 配置, 启用, 使用, 迁移]
      - in: headings
        weight: 0.7
        words: [advanced, custom, performance, configure, configuration, enable, prerequisites, usage, deploy, verify,
          troubleshooting, 进阶, 自定义, 性能, 配置, 启用, 前提条件, 使用方法, 部署, 验证]
      - in: text
        weight: 0.5
        words: [advanced, custom, performance, enable, configure, override, in some cases, environment variable,
          overhead, speed up, 高级, 自定义, 性能, 开启, 启用, 配置, 某些情况, 环境变量, 加速]
      - {in: shape, weight: 0.5, words: [commands]}

  dev-standard:
    title: Dev standards
    labels: [开发标准]
    introduction: The rules and procedures for those who work on the project itself.
    places: [contributing, contribution, contributor, dev, developer, development, community, governance, style guide,
      conventions, 贡献, 开发者, 开发指南, 规范, 社区]
    cues:
      - in: title
        weight: 3
        words: [contributing, contribution, contributor, guidelines, convention, style, standard, code review,
          pull request, pr, release, governance, membership, code of conduct, development, developer, commit, ci,
          writing, 贡献, 规范, 标准, 约定, 评审, 提交, 发布, 发版, 治理, 行为准则, 开发, 风格]
      - in: headings
        weight: 0.7
        words: [pull request, pr, commit, review, fork, branch, unit test, style, naming, convention, release, issue,
          maintainer, 提交, 评审, 分支, 单元测试, 单测, 规范, 命名, 贡献]
      - in: text
        weight: 0.7
        words: [pull request, contributor, contribution, contribute, reviewer, maintainer, commit, fork, git, ci,
          unit test, guidelines, convention, lint, repository, 贡献, 规范, 提交, 评审, 单测, 单元测试, 仓库, 维护者]
