detect: ['meta[name=generator][content^=DocBook]']
ignore: [.navheader, .navfooter, .list-of-tables, .list-of-figures, .list-of-examples, a.id_link]
admonitions: [div.note, div.tip, div.important, div.caution, div.warning]
parent: ['a[accesskey=u]']
skip:
  an index: [body > div.index]
