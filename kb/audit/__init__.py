"""The audit, from its input to its report.

`inputs` gathers what is to be checked, `engine` runs the `rules` on it, and `report` words the findings. `scope` knows
their files, for `fixes`, `baseline` and `blame`.
"""
