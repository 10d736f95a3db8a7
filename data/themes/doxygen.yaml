# Doxygen. Its pages do not say whether they are about C or C++.
detect: ['meta[name=generator][content^=Doxygen]', 'link[href$="doxygen.css"]', body.SRPage]
content: [div.contents]
ignore:
  - .dynheader, .dyncontent, .ttc, .mlabels-right, span.overload, p.definition, p.reference, td.memTemplParams
  # The tables of members only repeat what follows them, but for the members that have nothing more.
  # A template has two rows, and its anchor is in the first.
  - .memberdecls tr:not([class^=memitem]:has(a[id]), [class^=memdesc], tr:has(.memTemplParams > a[id]) + tr), tr.inherit
  - .memberdecls tr[class^=memitem]:not(:has(a[id]), tr:has(.memTemplParams > a[id]) + tr) + tr
  - .fieldtable tr:has(th)
unwrap: [.memberdecls, .fieldtable]
code: [div.fragment]
admonitions: [dl.note, dl.warning, dl.attention]
titles: ['dl:is(.note, .warning, .attention) > dt']
skip_files:
  an index:
    - '*-members.html'
    - '**/functions*.html'
    - '**/globals*.html'
    - namespacemembers*.html
    - dir_*.html
    - annotated.html
    - classes.html
    - deprecated.html
    - files.html
    - hierarchy.html
    - inherits.html
    - modules.html
    - namespaces.html
    - pages.html
    - topics.html
    - doxygen_crawl.html
    - search/
  a listing of source code: ['*_source.html']
  a part of the theme: [graph_legend.html]

objects:
  - heads:
      class: 'body:has(.title:lexbor-contains(" Class "), .title:lexbor-contains(" Interface ")) :is(#details + h2, h2#header-details, .contents:not(:has(#details)) > p:first-child)'
      module: 'body:has(.title:lexbor-contains(" Namespace ")) :is(#details + h2, h2#header-details, .contents:not(:has(#details)) > p:first-child)'
      struct: 'body:has(.title:lexbor-contains(" Struct "), .title:lexbor-contains(" Union ")) :is(#details + h2, h2#header-details, .contents:not(:has(#details)) > p:first-child)'
    language: c or cpp
    page: true
    scope: &scope [{select: .headertitle > .title, match: '^(\S+) (?:Class|Interface|Namespace|Struct|Union) (?:Template )?Reference'}]
    signature: {select: .compoundTemplParams}
    deprecated: dl.deprecated
    bases: {select: .inherit_header a.el}
    until: hr, .memberdecls
  - &member
    heads:
      macro: 'h2.memtitle:has(+ .memitem td.memname:lexbor-contains("#define"))'
      type: 'h2.memtitle:has(+ .memitem td.memname:lexbor-contains("typedef"), + .memitem td.memname:lexbor-contains("using "))'
      function: 'h2.memtitle:has(+ .memitem .memproto .paramname)'
      enum: 'h2.memtitle:has(+ .memitem td.memname:lexbor-contains("enum "))'
      variable: h2.memtitle
    language: c or cpp
    name:
      select: td.memname
      match: '^(?:#define |using |[^(=]*\([\w: ]*\* ?)([\w:]+)|((?:\w+(?:::|\.))*(?:operator\b.*|~?\w+)) ?(?:[\[=(].*|: .*)?$'
    signature: {select: .memproto}
    deprecated: dl.deprecated
    until: hr, a
  # Older versions write no heading above a member.
  - <<: *member
    heads:
      macro: '.memitem:not(.memtitle + *) > .memproto:has(td.memname:lexbor-contains("#define"))'
      type: '.memitem:not(.memtitle + *) > .memproto:has(td.memname:lexbor-contains("typedef"), td.memname:lexbor-contains("using "))'
      function: '.memitem:not(.memtitle + *) > .memproto:has(.paramname)'
      enum: '.memitem:not(.memtitle + *) > .memproto:has(td.memname:lexbor-contains("enum "))'
      variable: .memitem:not(.memtitle + *) > .memproto
  # A member with only a brief description has no more than its row in a table.
  - heads: {member: '.memberdecls tr[class^=memitem]:has(a[id])'}
    language: c or cpp
    scope: *scope
    name: {select: ':is(.memItemRight, .memTemplItemRight) > :is(b, a.el)'}
    named: '{scope}::{name}'
    signature: {select: 'tr[class^=memitem]:not(:has(.memTemplParams))'}
    until: tr:not([class^=memdesc], tr:has(.memTemplParams) + tr)
  - heads: {constant: td.fieldname}
    language: c or cpp
    name: {select: td.fieldname, match: '\w+'}
    named: '{owner}::{name}'
