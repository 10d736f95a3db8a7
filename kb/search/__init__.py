"""From a query to ranked hits, in stages that `searching.py` runs in turn.

Analysis (`parsing`, `operators`, `spelling`) reads what was typed. Retrieval chooses the matches. Scoring (`signals`)
gives each of them points. Fusion (`ranking`) adds those up, and `snippets` shows why each hit is there.
"""
