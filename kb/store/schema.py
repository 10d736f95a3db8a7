"""The tables of today's format. SQLite keeps these comments, so `sqlite-utils schema kb.db` shows them."""

# A reference from one entry to another is checked at commit, since a build replaces entries one by one.
SCHEMA = """
create table meta (
  key text primary key,
  value text not null
);
create table sources (
  name text primary key,
  position integer not null,
  location text not null,  -- as kb.yaml gives it
  folder text not null,    -- where its files were at the build
  url text
);
create table files (
  source text not null references sources(name) deferrable initially deferred,
  path text not null,      -- inside the source, with "/"
  digest text not null,
  primary key (source, path)
) without rowid;
create table warnings (
  id integer primary key,
  source text references sources(name) deferrable initially deferred,
  path text not null,
  line integer,
  message text not null
);
create table entries (
  number integer primary key,  -- its row in the search index; unlike id, it can change with a build
  id text not null unique,
  kind text not null,          -- api, page, mapping or thread
  name text,
  title text not null,
  summary text not null,
  type text,                   -- module, class, function, method, property, attribute, envvar or operator
  source text not null references sources(name) deferrable initially deferred,
  path text not null,
  line integer not null,
  url text,
  native integer not null,     -- 1 where it is implemented outside Python
  unlisted integer not null,   -- 1 for an API that its package's reference leaves out
  internal integer not null,   -- 1 for an API whose only names are in its package's implementation
  version text,                -- of the package that defines it
  age integer not null,        -- how many newer versions of that package the project has
  superseded integer not null, -- 1 where one of those has this entry too
  deprecated_since text,
  deprecated_message text,     -- null unless it is deprecated
  language text,               -- an API's programming language, such as python or c
  unpublished text,            -- why no site publishes it, such as draft
  digest blob not null         -- of all its rows, so that a build skips what has not changed
);
create index entries_source on entries(source, path);
create index entries_order on entries(kind, coalesce(name, title) collate nocase, id);
create table names (
  entry_id text not null references entries(id) on delete cascade,
  name text not null,
  folded text not null,    -- in lower case
  last text not null,      -- the last part, in lower case
  letters text not null,   -- the last part, with only its letters and digits
  alias integer not null,
  position integer not null,
  primary key (entry_id, name)
) without rowid;
create index names_folded on names(folded);
create index names_last on names(last);
create index names_letters on names(letters);
create index entries_superseded on entries(number) where superseded;
create table versions (    -- in a project with several versions of its package, each of them, newest first
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  source text not null references sources(name) deferrable initially deferred,
  version text,
  other_id text references entries(id) deferrable initially deferred,  -- null where that version lacks it
  primary key (entry_id, position)
) without rowid;
create index versions_other on versions(other_id);
create table short_names (
  id integer primary key,  -- the likeliest first
  short text not null,     -- pd
  name text not null       -- pandas
);
create index short_names_short on short_names(short);
create table properties (  -- front matter, a design doc's header, a thread's state
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  key text not null,
  value text not null,
  primary key (entry_id, position)
) without rowid;
create table facts (       -- what a reader learned of an API; null, 0 and [] where nothing is known
  entry_id text primary key references entries(id) on delete cascade,
  is_async integer,
  method_kind text,        -- instance, class or static
  gaps text not null,      -- a JSON list of what only importing would show: text, binary or members
  members_read integer not null,  -- 1 for a module or class whose definition was read
  other_names text not null,      -- a JSON list of its members that work but have no entry
  unread_bases text not null,     -- a JSON list of its ancestors in packages that were not read
  dynamic text,            -- which names it makes on demand: any, or only those listed
  dynamic_names text not null,    -- a JSON list of those
  declares_exports integer not null  -- 1 for a module with __all__
) without rowid;
create table contributions (  -- what each file adds to an API, so that an export can leave that file out
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,  -- the first defines the API
  source text not null references sources(name) deferrable initially deferred,
  path text not null,
  unpublished text,
  names text not null,     -- a JSON list
  signatures text not null,  -- a JSON list of their positions
  properties text not null,  -- likewise
  deprecated_since text,
  deprecated_message text,
  url text,
  primary key (entry_id, position)
) without rowid;
create table relations (
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  kind text not null,      -- translation, see, base (nearest first) or owner
  other_id text not null references entries(id) deferrable initially deferred,
  primary key (entry_id, position)
) without rowid;
create index relations_other on relations(other_id);
create table signatures (
  id text primary key,
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  text text not null,
  origin text not null,    -- code, docstring, reference or operator
  returns text,
  pieces text not null     -- a JSON list: the text, cut where its lines may break
) without rowid;
create index signatures_entry on signatures(entry_id);
create table parameters (  -- as a signature has them
  signature_id text not null references signatures(id) on delete cascade,
  position integer not null,
  name text not null,
  type text,
  default_value text,
  description text,
  kind text,               -- positional-only, positional-or-keyword, var-positional, keyword-only or var-keyword
  primary key (signature_id, position)
) without rowid;
create table texts (       -- one piece of writing about an entry, in one language
  id text primary key,
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  name text,               -- the API's name as this text has it, which may be an alias
  origin text not null,    -- docstring, reference, operator, page, mapping or thread
  source text not null references sources(name) deferrable initially deferred,
  lang text not null,
  path text not null,
  line integer not null,
  url text,
  summary text not null,
  example text not null,   -- a few lines that show the API in use
  returns text,
  unpublished text,        -- why its site does not publish it, such as draft
  copies integer not null  -- how many other files have the same text
);
create index texts_entry on texts(entry_id, lang);
create index texts_source on texts(source, path);
create table sections (    -- in order, their Markdown is the text's
  text_id text not null references texts(id) on delete cascade,
  position integer not null,
  title text not null,
  level integer not null,  -- 0 for what precedes the first heading
  line integer not null,
  anchor text,
  labels text not null,    -- a JSON list of other names for this place
  unpublished integer not null,  -- 1 where its author keeps it out of the site's search
  plain text not null,     -- without the heading, laid out for a terminal
  content blob not null,   -- its Markdown, the byte FF and its tree in MessagePack, by zlib with plain as zdict
  primary key (text_id, position)
);
create table documented_parameters (  -- as a text describes them
  text_id text not null references texts(id) on delete cascade,
  position integer not null,
  name text not null,
  type text,
  default_value text,
  description text,
  kind text,
  primary key (text_id, position)
);
create table formulas (
  text_id text not null references texts(id) on delete cascade,
  position integer not null,
  latex text not null,
  line integer not null,
  display integer not null,
  primary key (text_id, position)
) without rowid;
create table links (
  text_id text not null references texts(id) on delete cascade,
  position integer not null,
  kind text not null,      -- url, image, ref, doc, py, mention or example
  target text not null,    -- as written
  line integer not null,
  entry_id text references entries(id) deferrable initially deferred,  -- where it leads
  anchor text,
  broken integer not null,
  column integer not null,
  doubt text not null,     -- a JSON list of the plug-ins that may make what a broken link lacks
  shown text not null,     -- the title of what a ref or doc link leads to
  primary key (text_id, position)
) without rowid;
create index links_entry on links(entry_id);
create table comments (
  entry_id text not null references entries(id) on delete cascade,  -- the thread
  position integer not null,
  author text,
  date text,
  url text,
  path text,               -- of a review comment: the file, its line and the lines quoted
  line integer,
  quote text,
  reply integer not null,
  about_id text references entries(id) deferrable initially deferred,
  markdown text not null,
  primary key (entry_id, position)
);
create index comments_about on comments(about_id);
create table tags (
  entry_id text not null references entries(id) on delete cascade,
  position integer not null,
  tag text not null,
  decided_by text not null,
  confidence real not null,
  sure integer not null,   -- 0 for a guess, which only triage shows
  reasons text not null,   -- a JSON list
  primary key (entry_id, position)
) without rowid;
create table categories (
  id integer primary key,  -- in the order of the tree
  parent_id integer references categories(id) deferrable initially deferred,
  last_id integer not null,  -- its descendants are those up to this id
  title text not null,
  path text not null,      -- a JSON list of titles
  branch text not null,    -- outline, module, folder, mapping or tag
  slug text,
  labels text not null,    -- a JSON list of other names
  introduction text not null,
  lang text,               -- of an outline that has a translation beside it
  count integer not null
);
create index categories_parent on categories(parent_id);
create table entry_categories (
  category_id integer not null references categories(id) deferrable initially deferred,
  position integer not null,
  entry_id text not null references entries(id) deferrable initially deferred,
  primary key (category_id, position)
) without rowid;
create index entry_categories_entry on entry_categories(entry_id);
create table listings (    -- the rows of toctrees, autosummaries and the like
  id integer primary key,
  source text not null references sources(name) deferrable initially deferred,
  path text not null,
  line integer not null,
  kind text not null,      -- api, label, document or excluded
  target text not null,
  headings text not null,  -- a JSON list of the titles that it stands under
  module text,
  excluded text not null,  -- a JSON list of the members that it leaves out
  title text,
  shown_in text,           -- where the site describes the API: '' for this page, or autosummary's folder
  also text not null,      -- a JSON list of the further members that it shows: inherited, imported or undoc
  entry_id text references entries(id) deferrable initially deferred  -- null where it names nothing
);
create index listings_entry on listings(entry_id);
create table mappings (
  -- How one API is written in another library. It joins API entries by name and alias.
  entry_id text primary key references entries(id) on delete cascade,
  source_api text not null,
  target_api text,  -- That of the first overload that has one.
  category text,  -- A slug, such as args-renamed.
  label text,  -- The category in the words of the document's dialect.
  alias_of text,  -- The source API from which the rest was taken.
  remark text not null,
  source_url text,
  target_url text,
  line integer not null,
  listed integer not null  -- 1 for one that is only a row of an overview.
);
create index mappings_source_api on mappings(source_api);
create table mapping_overloads (
  -- One form of the call. Every mapping has at least one.
  entry_id text not null references mappings(entry_id) on delete cascade,
  overload integer not null,
  source_api text not null,  -- As its heading has it.
  source_line integer not null,
  source_url text,
  target_api text,
  target_line integer,
  target_url text,
  target_letters text,  -- The letters and digits of target_api's last part, for look-ups by the end of a name.
  summary text not null,
  primary key (entry_id, overload)
);
create index mapping_overloads_target_api on mapping_overloads(target_api);
create index mapping_overloads_target_letters on mapping_overloads(target_letters);
create table mapping_signatures (
  -- The signatures as the document has them, which need not be valid Python.
  entry_id text not null references mappings(entry_id) on delete cascade,
  overload integer not null,
  side text not null,  -- source or target.
  position integer not null,
  text text not null,
  line integer not null,
  primary key (entry_id, overload, side, position)
);
create table mapping_params (
  -- The rows of the parameter tables.
  entry_id text not null references mappings(entry_id) on delete cascade,
  overload integer not null,
  position integer not null,
  source text,
  target text,
  note text not null,
  action text not null,  -- same, rename, rewrite, drop, unsupported, keep-default or set-value.
  value text,  -- What to set the target's parameter to.
  default_differs integer not null,
  returns integer not null,  -- 1 for a row about the return value.
  opposite integer not null,
  line integer not null,
  primary key (entry_id, overload, position)
);
create table mapping_examples (
  -- Code before and after the port.
  entry_id text not null references mappings(entry_id) on delete cascade,
  overload integer not null,
  position integer not null,
  title text not null,
  note text not null,
  code_before text,
  line_before integer,
  code_after text,
  line_after integer,
  marked integer not null,  -- 1 where comments in the code say which side is which.
  line integer not null,
  primary key (entry_id, overload, position)
);
"""

# All that format 1 had, so that those which today's format lacks are dropped too.
FORMAT_1_TABLES = (
    *("meta", "sources", "files", "warnings", "entries", "names", "properties", "relations", "signatures"),
    *("parameters", "texts", "sections", "documented_parameters", "formulas", "links", "comments", "tags"),
    *("categories", "entry_categories", "listings", "search_boosts", "search_terms"),
    *("mappings", "mapping_overloads", "mapping_signatures", "mapping_params", "mapping_examples"),
    *(
        f"search_{field}_{script}"
        for field in ("title", "lead", "opening", "hints", "body")
        for script in ("cjk", "other")
    ),
)
