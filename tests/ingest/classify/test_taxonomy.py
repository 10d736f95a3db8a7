import pytest

PAGE = "# Pool\n\nBlocks wait here.\n"


def with_taxonomy(workspace, text):
    workspace.configure(taxonomy="tags.yaml", topics=["deep-learning"])
    workspace.write({"tags.yaml": text}, under=".")


def test_project_adds_tags_topics_and_places(workspace):
    with_taxonomy(
        workspace,
        """
        tags:
          runbook:
            labels: [运维手册]
            cues: [{in: headings, weight: 6, words: [rolling back]}]
          design-doc:
            places: blueprints
            topics:
              storage:
        """,
    )
    files = {
        "blueprint/storage/a.md": PAGE,
        "rfcs/b.md": "# B\n\nAnother matter.\n",
        "c.md": "# Outage\n\n## Roll back\n\nPage somebody.\n",
    }
    base = workspace.build(files)
    assert [base.show(path).tags for path in files] == [["design-doc", "storage"], ["design-doc"], ["runbook"]]
    assert base.tree("运维手册").path == ["Runbook"]


def test_project_replaces_the_taxonomy(workspace):
    with_taxonomy(workspace, "\ufeffreplace: true\r\ntags:\r\n  recipe:\r\n".encode())
    base = workspace.build({"design/a.md": PAGE, "recipes/b.md": "# Soup\n\nBoil water.\n"})
    assert [base.show(path).tags for path in ("design/a.md", "recipes/b.md")] == [[], ["recipe"]]
    assert [node.slug for node in base.tree().categories if node.branch == "tag"] == ["recipe"]


@pytest.mark.parametrize(
    ("settings", "topics"),
    [({}, []), ({"topics": ["deep-learning"]}, ["dynamic-rnn"]), ({"topics": []}, [])],
)
def test_topics_are_a_setting_that_an_older_file_has_without_naming_it(workspace, settings, topics):
    workspace.configure(**settings)
    base = workspace.build({"design/rnn/a.md": PAGE})
    assert base.show("a.md").tags == ["design-doc", *topics]
    assert bool(base.tree("design-doc").categories) == bool(topics)


def test_unknown_set_of_topics_names_those_that_exist(workspace):
    workspace.configure(topics=["deep"])
    assert '"deep", which kb does not have. It has: deep-learning.' in workspace.run("build").err


def test_project_may_go_by_a_shape(workspace):
    with_taxonomy(workspace, "tags: {runbook: {cues: [{in: shape, weight: 6, words: steps}]}}")
    row = workspace.build({"a.md": "# A\n\n## Step 1\n\nLook.\n\n## Step 2\n\nAct.\n"}).triage(everything=True)[0]
    assert (row.tag, row.reasons) == ("runbook", ["it has numbered steps"])


def test_empty_taxonomy_turns_tagging_off(workspace):
    with_taxonomy(workspace, "replace: true\n")
    assert [row.tag for row in workspace.build({"design/a.md": PAGE}).triage(everything=True)] == [None]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tags:\n  a:\n    place: [x]\n", 'tags.yaml:3: "place" is no setting'),
        ("tags:\n  a:\n    topics:\n      b:\n        topics: {}\n", 'tags.yaml:5: "topics" is no setting'),
        ("tags:\n  a:\n    labels: {x: y}\n", "tags.yaml:3: expected a list, got a mapping"),
        ("tags:\n  a:\n    cues:\n    - {in: title, words: [x]}\n    - {in: body, words: [x]}\n", "tags.yaml:5: "),
        ("tags:\n  a:\n    cues:\n    - {in: shape, words: [round]}\n", 'tags.yaml:4: "round" is no shape'),
        ("tags:\n  a:\n    cues:\n    - {in: text, words: [x], weight: .nan}\n", "tags.yaml:4: a weight"),
        ("tags:\n  a b:\n", 'tags.yaml:2: "a b" is no slug'),
        ("tags:\n  a:\n  memory:\n", 'tags.yaml:3: "memory" names both'),
        ("tags:\n  a: [\n", "tags.yaml:3: not valid YAML"),
        ("tags: {甲: }".encode("gbk"), "tags.yaml: not valid UTF-8"),
    ],
)
def test_fault_names_its_line_and_cause(workspace, text, said):
    with_taxonomy(workspace, text)
    ran = workspace.run("build")
    assert ran.status == 2
    assert said in ran.err


def test_missing_file_names_the_setting(workspace):
    workspace.configure(taxonomy="gone.yaml")
    assert 'Correct "taxonomy" in kb.yaml' in workspace.run("build").err
