# What some projects write in their docstrings, beyond Markdown and reStructuredText.

# In a docstring's reference, these stand for modules, and the site does not show them. SQLAlchemy has `_engine.Result`.
module_shorthands: [_asyncio, _automap, _baked, _ddl, _dml, _engine, _events?, _exc, _expression, _functions, _horizontal,
  _mssql, _mysql, _oracle, _orm, _ormevent, _pool, _postgres(?:ql)?, _query, _reflection, _result, _row, _sa, _schema,
  _selectable, _sql, _sqlite, _sqltypes, _types]

# In a docstring's code, these only tell the site how to show what follows.
code_markers: ["{printsql}", "{execsql}", "{opensql}", "{tablesql}", "{stop}"]
