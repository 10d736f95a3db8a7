"""The commands, each a function NAME_command. kb.cli.app lists their modules, and imports one only to run it."""
