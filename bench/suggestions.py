"""How often `kb tree --suggest` puts an API back where its authors had it.

    python bench/suggestions.py PROJECT

Each fifth of the listed APIs is hidden in turn. A suggestion is right if it is one of the hidden API's categories."""

import sys
from collections import Counter, defaultdict

import kb
from kb.model.record import replace
from kb.names.dotted import owner_of
from kb.suggest.apis import load_apis
from kb.suggest.suggestions import suggest

BANDS = ((0.8, "0.8 or more"), (0.5, "0.5 to 0.8"), (0, "under 0.5"))
FOLDS = 5


def main(project: str) -> None:
    with kb.open(project) as base:
        apis = load_apis(base)
    listed = sorted((api for api in apis if api.places), key=lambda api: api.id)  # An id is a hash, so this shuffles.
    results: dict[str, list[bool]] = defaultdict(list)
    for fold in range(FOLDS):
        hidden = {api.id: api for api in listed[fold::FOLDS]}
        sizes: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        for api in listed:
            sizes[owner_of(api.name)].update(() if api.id in hidden else api.places)
        for item in suggest([replace(api, places=()) if api.id in hidden else api for api in listed]).suggestions:
            api = hidden[item.id]
            band = next(name for least, name in BANDS if item.confidence >= least)
            choices = sizes[owner_of(api.name)]
            groups = ["all", f"by {item.by}", f"confidence {band}"]
            if len(choices) > 1:
                groups.append("module has several categories")
            for group in groups:
                results[group].append(tuple(item.category) in api.places)
            results["peer: the module's largest category"].append(
                any(p in api.places for p, _ in choices.most_common(1))
            )
    print(f"{len(listed)} listed APIs")
    for group, rights in sorted(results.items()):
        print(f"{group:38}{len(rights):6}  precision {sum(rights) / len(rights):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
