# Javadoc, from Java 7 on. The names in camel case are those before Java 15.
detect:
  - meta[name=generator][content^="javadoc/"], a[name="navbar.top"], a[id="navbar.top"], a[name=navbar_top]
  - h1.bar + .indexContainer
content: [main]
around: [.topNav, .subNav, .bottomNav, .legalCopy]
ignore: [.summary, .inheritance, .contentContainer > ul.blockList]
skip_files:
  an index:
    - '*-tree.html'
    - '*-use.html'
    - '*-frame.html'
    - '*-list.html'
    - class-use/
    - index-files/
    - index-all.html
    - allclasses*.html
    - allpackages*.html
    - constant-values.html
    - serialized-form.html
    - system-properties.html
  a listing of source code: [src-html/]
  a part of the theme: [help-doc.html, search.html]

objects:
  - heads:
      interface: 'body:has(.title[title^=Interface], .title[title^=Annotation]) :is(.type-signature, .description pre:first-of-type:not(.block *))'
      class: .type-signature, .description pre:first-of-type:not(.block *)
    language: java
    page: true
    scope: &scope
      - select: meta[name=description][content*="package:"], .header > .subTitle:has(+ .title)
        attribute: content
        match: 'package: ([\w.]+)|([\w.]+)$'
      - {select: .header > .title, match: '[\w.$]+$'}
    signature: {select: '.type-signature, .description pre:first-of-type:not(.block *)', match: &plain '^(?:@(?!interface)[\w.]+(?:\(.*?\))? ?)*(.*)'}
    deprecated: &deprecated .deprecation-block, .deprecationBlock, .block:has(> .deprecatedLabel)
    bases: {select: '.inherited-list > h3, .summary a:is([name*="inherited.from"], [id*="inherited.from"]) + h3', match: '[\w.$]+$'}
  - heads: {module: '.package-description > :first-child, a:is([name="package.description"], [id="package.description"]) + :is(h2, .block)'}
    language: java
    page: true
    scope: [{select: .header > .title, match: '[\w.]+$'}]
    signature: {select: .package-signature}
    deprecated: *deprecated
  - &member
    heads:
      method: 'section:is(.method-details, .member-details, .methodDetails) .detail > h3, li:has(> a:is([name^=method], [id^=method], [id^="annotation.type.element"], [name^="annotation.type.element"])) > ul > li > h4'
      constructor: 'section:is(.constructor-details, .constructorDetails) .detail > h3, li:has(> a:is([name^=constructor], [id^=constructor])) > ul > li > h4'
    language: java
    scope: *scope
    name: {select: '.detail > h3, li > h4', match: '[\w$]+'}
    named: '{scope}#{name}'
    signature: {select: '.member-signature, .memberSignature, li > h4 + pre', match: *plain}
    deprecated: *deprecated
  - <<: *member
    heads: {field: '.detail > h3, .details li.blockList > h4'}
    named: '{scope}.{name}'
