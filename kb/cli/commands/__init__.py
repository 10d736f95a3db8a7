"""One module a command, each with a function `command` that is imported only when it runs."""
