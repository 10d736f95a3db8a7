import pytest

from kb.cli.app import run

_DOCUMENT = """\
## [ source has more parameters ] old.total

### [old.total](https://example.org/old/generated/old.total.html#old.total)

```python
old.total(input, dim=0, *, out=None)
```

### [new.sum](https://example.org/api/new/sum.html)

```python
new.sum(x, axis=0, name=None)
```

Only old has `out`.

### Parameters

| old | new | Notes |
| --- | --- | ----- |
| input | x | The array. |
| dim | axis | The axis. |
| out | - | Needs a rewrite. |

### Examples

#### out: where the result goes

```python
# Before
y = old.total(a, dim=1, out=b)

# After
y = new.assign(new.sum(a, axis=1), b)
```
"""


@pytest.fixture
def document():
    """A sound mapping document, with each given text replaced by the next."""

    def changed(*pairs):
        text = _DOCUMENT
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return text

    return changed


@pytest.fixture(autouse=True)
def _inside(workspace, monkeypatch):
    monkeypatch.chdir(workspace.folder)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def alone(tmp_path, monkeypatch, capsys):
    """Run `kb audit` in a folder with these files, and no project."""
    folder = tmp_path / "alone"

    def audit(files, *arguments):
        folder.mkdir(exist_ok=True)
        monkeypatch.chdir(folder)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(["audit", *arguments]), *capsys.readouterr()

    return audit
