"""Modules joined into one script behave as the modules do."""

import pytest

from kb.export.bundle import bundle

MODULES = {
    "main.js": """
        import {
          count as counted, // The same name as its own.
          Shape,
        } from "./parts/shapes.js";
        import { log } from "./log.js";
        import style from "./style.css" with { type: "text" };
        const count = "main";
        log.push(count);
        export const seen = () => [log, counted(), new Shape().text, style], other = 1;
    """,
    "parts/shapes.js": """
        import { log } from "../log.js";
        log.push("shapes"); /* Two
        lines. */ log.push(/\\/\\/ 窑/.source);
        export function count() {
          let one = 1
          let two = one + +one
          return one - -two
        }
        export class Shape { text = `
// not a comment
export import { a } from "./b.js";`; }
    """,
    "log.js": "export const log = [];",
    "style.css": 'a::after { content: "`${" }',
}


def write(folder, modules):
    for name, text in modules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / "main.js"


def test_each_module_runs_once_in_its_own_scope_with_its_strings_whole(node, tmp_path):
    script = bundle(write(tmp_path, MODULES))
    (tmp_path / "out.mjs").write_text(script, "utf-8")
    assert node(tmp_path / "out.mjs", "return [Object.keys(module), ...module.seen()];") == [
        ["other", "seen"],
        ["shapes", "\\/\\/ 窑", "main"],
        3,
        '\n// not a comment\nexport import { a } from "./b.js";',
        MODULES["style.css"],
    ]
    assert "same name" not in script


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('import { gone } from "./log.js";', "does not export"),
        ('import * as all from "./log.js";', "use a named import"),
        ('import { a } from "./main.js";', "imports itself"),
        ("export let changing = 1;", "export a function, a class or a const"),
        ("export default function named() {}", "export a function, a class or a const"),
        ("const = ;", "not valid JavaScript"),
    ],
)
def test_what_would_not_keep_its_meaning_is_refused(tmp_path, code, message):
    with pytest.raises(SyntaxError, match=message):
        bundle(write(tmp_path, MODULES | {"main.js": code}))
