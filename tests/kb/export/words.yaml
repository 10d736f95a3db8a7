# What a query finds, in the terminal and in the browser alike. Each case is a project of its own.
# `first` gives the page that each query has on top, `marks` what its snippet highlights there, and `corrected` the
# queries that are searched for in another spelling. No other query may be corrected.

signs:
  pages:
    cpp: "# C++\n\nUnlike C, C++ has classes. So has C#."
    csharp: "# C#\n\nC# came after C and C++."
    c: "# C\n\nA small language."
    net: "# Platforms\n\nIt runs on .NET, with $HOME set and @cache on."
    nets: "# Net\n\nA net, a home and a cache. The net is a net."
    api: "# Constants\n\n```{py:data} units.c\nThe speed of light.\n```"
  first: {C++: cpp, "c#": csharp, C++17: cpp, .NET: net, net: nets, $HOME: net, "@cache": net, '"C#" classes': cpp}
  marks: {.NET: [.NET], C++ classes: [C++, classes]}

letters alone:
  pages: {cpp: "# C++\n\nC++ has classes.", csharp: "# C#\n\nC# has too.", c: "# C\n\nA small language, long before."}
  first: {C: c, C++: cpp, "C#": csharp}

flags:
  pages:
    flag: "# Options\n\nWith `--dry-run`, nothing is written. `-v` tells more. A file may be read-only."
    version: "# Versions\n\nIt is printed by `-V`."
    words: "# Dry run\n\nRun until dry. A dry run is a run in v shape."
  first: {--dry-run: flag, dry run: words, -v: flag, -V: version, readonly: flag, --dry-run kind:page: flag}
  marks: {-V: [-V], --dry-run: [--dry-run], readonly: [read-only]}

accents:
  pages:
    marked: "# One\n\nA crème brûlée from Łódź, on the Straße, by Müller of İzmir. Œuvre, ΟΔΌΣ, ёлка."
    plain: "# Two\n\nA naive cafe, an encyclopaedia, Sorensen, Schroeder, a grosse fine file."
    apart: "# Three\n\nA pin\u0303ata, an ÉCOLE and hy\u00adphen."
  first:
    {creme brulee: marked, CRÈME: marked, "cre\u0300me": marked, lodz: marked, strasse: marked, muller: marked,
     mueller: marked, izmir: marked, oeuvre: marked, οδος: marked, елка: marked, naïve café: plain,
     encyclopædia: plain, Sørensen: plain, Schröder: plain, große: plain, ﬁne ﬁle: plain, piñata: apart,
     pinata: apart, ecole: apart, hyphen: apart, '"creme brulee"': marked, brûl*: marked}
  marks: {creme brulee: [crème, brûlée], strasse: [Straße], pinata: ["pin\u0303ata"]}

chinese:
  pages: {simplified: "# 甲\n\n调整学习率。", traditional: "# 乙\n\n這裡儲存參數。"}
  first: {學習: simplified, 調: simplified, '"調整學習率"': simplified, 储存参数: traditional, 这里: traditional}
  marks: {學習: [学习], 参数: [參數]}

keystrokes:
  pages: {page: "# One\n\nThe installation and its settings. Pass batch_normalization.", other: "# Two\n\nWe go."}
  first:
    {i: page, in: page, ins: page, inst: page, insta: page, instal: page, install: page, installa: page, installat: page,
     installati: page, installatio: page, s: page, se: page, set: page, sett: page, setti: page, settin: page,
     setting: page, batch_normalizati: page, the settin: page, settin*: page}
  marks: {installati: [installation], settin: [settings]}

typos:
  pages:
    kettle: "# Kitchen\n\nThe kettle whistles. Its temperature rises."
    settle: "# Dust\n\nThe dust will settle on the kettle, and on the cattle."
  first: {kettel whistles: kettle, wihstles: kettle, temprture: kettle, udst kind:page: settle, ketxle dust: settle}
  corrected:
    {kettel whistles: kettle whistles, wihstles: whistles, temprture: temperature, udst kind:page: dust kind:page,
     ketxle dust: kettle dust}
  none: ['"wihstles"', dst, zzzzzzzz, nettle, DUSK, dusk]

synonyms:
  synonyms: [[lr, learning rate, 学习率], [folder, directory]]
  pages:
    rate: "# Training\n\nLower the learning rate."
    directory: "# Files\n\nList a directory."
    folder: "# Mail\n\nList a folder."
    conv: "# Layers\n\nA 2D convolution."
  first: {lr: rate, 調整學習率: rate, folders: folder, directories: directory, folder files: directory,
          folder AND files: directory, 二维: conv}
  none: ['"lr"', 三维]

capitals inside a phrase:
  pages: {start: "# One\n\nStart the PostgreSQL server.", apart: "# Two\n\nThe server, or PostgreSQL. The server of PostgreSQL."}
  first: {'"the postgresql server"': start}
