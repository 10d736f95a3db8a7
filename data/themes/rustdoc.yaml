# rustdoc, from Rust 1.54 on.
detect: ['meta[name=generator][content=rustdoc]']
content: ['#main-content', '#main']
ignore:
  - .main-heading > *, h1.fqn > *, summary.hideme, a.anchor, .doc-anchor, .src, .srclink, .rightside, .out-of-band
  - .tooltip, .notable-traits, .test-arrow, .emoji, .scraped-example-list, .sub-variant > h4
  - body.type .variants  # Those of the type that an alias stands for.
  # What a type has from traits is documented with them, unless its author wrote a text for it.
  - '#synthetic-implementations-list, #blanket-implementations-list, #implementors-list, #synthetic-implementors-list'
  - '[id^=deref-methods] ~ .impl-items, #foreign-impls ~ details, details.big-toggle:has([id^=deref-methods])'
  - .impl-items > .trait-impl, .impl-items > details:has(> summary > .trait-impl):not(:has(> .docblock > p))
  - '.impl-items > details:has(> summary > .trait-impl):has(> .docblock > p:only-child > a:last-child[href*="#"]:not(:has(code)))'
unwrap: [details, summary]
admonitions: [.docblock .warning]
skip_files:
  an index: [all.html]
  a part of the theme: [/help.html, /settings.html, /scrape-examples-help.html]
skip:
  a listing of source code: [body.src, body.source]

objects:
  - &item
    heads:
      module: body.mod :is(.main-heading, section > h1.fqn)
      struct: body.struct :is(.main-heading, section > h1.fqn)
      enum: body.enum :is(.main-heading, section > h1.fqn)
      trait: body.trait :is(.main-heading, section > h1.fqn)
      function: body.fn :is(.main-heading, section > h1.fqn)
      constant: body:is(.constant, .static) :is(.main-heading, section > h1.fqn)
      type: body:is(.type, .typedef, .union, .primitive, .traitalias) :is(.main-heading, section > h1.fqn)
    language: rust
    page: true
    scope: &scope [{select: title, match: '^\S+ in (\S+) - '}, {select: title, match: '^\S+'}]
    separator: '::'
    signature: {select: .item-decl, match: '^(?:#\[.*?\] ?)*(.*?) ?(?:\{|$)'}
    deprecated: &deprecated .stab.deprecated
    bases: {select: '#trait-implementations-list .code-header > a.trait:has(+ :is(.struct, .enum))', attribute: title, match: '\S+$'}
  - <<: *item
    heads: {macro: 'body:is(.macro, .derive, .attr) :is(.main-heading, section > h1.fqn)'}
    named: '{name}!'
    signature: {select: .item-decl}
  - &member
    heads:
      method: 'summary:has(> :is([id^="method."], [id^="tymethod."])), :not(summary) > :is([id^="method."], [id^="tymethod."])'
      constant: 'summary:has(> [id^="associatedconstant."]), :not(summary) > [id^="associatedconstant."]'
      type: 'summary:has(> [id^="associatedtype."]), :not(summary) > [id^="associatedtype."]'
      variant: '.variant[id^="variant."]'
    language: rust
    scope: *scope
    separator: '::'
    name: {match: '\.(\w+)'}
    named: '{scope}::{name}'
    signature:
      select: .code-header, .variant > code, .section-header > code, .small-section-header > code
      match: '.*[^,]'
    deprecated: *deprecated
    until: details, .sub-variant > h4
  - <<: *member
    heads: {field: '[id^="structfield."]'}
    named: '{scope}.{name}'
  - <<: *member
    heads: {field: '.sub-variant-field > [id*=".field."]'}
    name: {match: '\w+$'}
    named: '{owner}.{name}'
  - <<: *member
    heads: {alias: '[id^="reexport."]'}
    same_as: {select: '[id^="reexport."] a[title]', attribute: title, match: '\S+$'}
