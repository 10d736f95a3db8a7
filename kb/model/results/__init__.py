"""What KnowledgeBase returns. `dataclasses.asdict` of a result is its JSON; docs/python-api.md lists the fields.

Each class takes a millisecond or two to define, so a look-up imports only the module that it needs.
"""
