# The words by which kb reads decision records, RFCs and proposals. Case does not matter, and "-" or "_" is a space.

# The fields of a header or of front matter, each with the names that it goes by.
fields:
  status: [status, state, 状态, 当前状态]
  stage: [stage]  # It counts where there is no status, and only with one of the words below.
  authors: [authors, author, author(s), deciders, decision makers, owners, owner, 作者, 提交作者, 负责人]
  date: [date, start date, created, creation date, date created, 日期, 创建日期, 创建时间, 提交时间]
  title: [title, 标题]
  request: [rfc pr, rfc pull request]
  # adr-tools long wrote "superceded".
  supersedes: [supersedes, supercedes, replaces, obsoletes, 取代, 替代]
  superseded-by: [superseded by, superceded by, replaced by, obsoleted by, 被取代于, 被替代为]

# What stands before "supersedes" and the like in a sentence about the page itself, as a regular expression.
subject: '\b[Tt]his (?:(?:[A-Z]{3,4}|decision|record|proposal|document|updates) )?(?:has been |is |was |and )?'

# The words that a status starts with, in the order of a decision's life.
statuses:
  proposed: [proposed, proposal, draft, pending, open, idea, discussion, in discussion, under discussion, review, in review,
    under review, under consideration, last call, deferred, postponed, on hold, stagnant, wip, work in progress,
    提议, 提案, 草案, 草稿, 待定, 讨论中, 评审中, 待评审]
  accepted: [accepted, approved, adopted, agreed, decided, final, finished, active, living, provisional, implementable,
    implemented, completed, complete, done, merged, amended, ready for release, released, recommended,
    已接受, 接受, 已采纳, 采纳, 已通过, 通过, 已批准, 已实现, 已完成]
  rejected: [rejected, declined, withdrawn, abandoned, cancelled, canceled, not accepted, 已拒绝, 拒绝, 已否决, 已撤回]
  deprecated: [deprecated, obsolete, retired, discontinued, 已废弃, 废弃, 已弃用, 弃用]
  superseded: [superseded, superceded, replaced, obsoleted, 已取代, 被取代, 已被取代, 已替代, 已被替代]
# Regular expressions for what shows such a word to start a sentence: after it, and on any line but the first.
sentence: ' (?!by)[a-z]+(?::| is | are )'
prose: '\W*[a-z]+ (?!(?:by|on|in|review)\b)[a-z]+ [a-z]'
# Those that alone show a page to be a decision. Any page may be a draft, active or deprecated.
verdicts: [proposed, accepted, rejected, withdrawn, superseded, superceded, 已接受, 已采纳, 已否决]

# The sections that templates have. The summary comes from the first of them that a page has.
sections: [abstract, summary, decision outcome, decision, context and problem statement, context, proposal, motivation,
  consequences, 摘要, 决策, 决定, 背景, 动机]
# In these too, a bare "Supersedes" is about the page. In other sections it may be about anything that they describe.
link_sections: [links, references, more information, related, related decisions, see also, notes]
# A page with no status is a decision if it has all the sections of one of these.
templates:
  - [context and problem statement, decision outcome]
  - [context, decision, consequences]

# What records are numbered as, each with the names of the folders that hold them. A header that opens with another
# abbreviation and a number, as "TEP: 7" does, names its own series.
series:
  ADR: [adr, adrs, decisions, decision records, architecture decisions]
  RFC: [rfc, rfcs]
  RFD: [rfd, rfds]
  PEP: [peps]
  KEP: [keps]
  EIP: [eips]

# The names of the blank forms that lie among the records, as a regular expression.
blank: 'template(?:\..*)?|(?:(?:0+|x+|n+|adr|rfc|pep|design|proposal)[-_.])+template.*'
