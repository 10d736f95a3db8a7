"""A module for each command or group of commands, imported only when one of them runs."""
