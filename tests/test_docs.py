"""What the README and the manual show is what happens."""

import ast
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
# The commands that need no file or model of the reader's own.
RUNNABLE = r"""(?m)^paradetect (?:.* examples/.*|\w+ "[^"]{2}.*)$"""


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pages_with(language, pattern=""):
    found = [page for page in PAGES if any(re.search(pattern, block) for block in blocks(page, language))]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with("python")
def test_the_python_examples_run_and_show_what_they_give(page, checkout, capsys):
    """A comment under a line is that line's result. Of a dict it may show only some keys, with the score rounded."""
    names, checked = {}, 0
    for block in blocks(page, "python"):
        lines = [*block.splitlines(), ""]
        for statement in ast.parse(block).body:
            source, below = ast.unparse(statement), lines[statement.end_lineno]
            if not below.startswith("# "):
                exec(source, names)
                continue
            expected, result = ast.literal_eval(below[2:]), eval(source, names)
            if isinstance(expected, dict):
                result = {key: result[key] for key in expected}
                expected["score"] = pytest.approx(expected["score"], abs=0.02)
            assert result == expected, source
            checked += 1
    assert checked, "the page shows no result"
    printed = capsys.readouterr().out
    # The one text block of the page on training is a file's format.
    for shown in blocks(page, "text") if page.name != "training.md" else ():
        assert shown in printed


@pages_with("sh", RUNNABLE)
def test_the_commands_run_as_pasted(page, checkout, cli):
    for line in re.findall(RUNNABLE, "".join(blocks(page, "sh"))):
        _, command, *arguments = shlex.split(line)
        status, out, err = cli(command, *arguments)
        # Each example for compare has a changed fact.
        assert status == (1 if command == "compare" else 0), err
        written = [checkout / argument for argument in arguments if argument.startswith("out/")]
        assert out or written
        assert all(path.stat().st_size for path in written)


def test_make_run_shows_the_changed_fact(capsys):
    runpy.run_path(ROOT / "examples/verdicts.py")
    out = capsys.readouterr().out
    assert "downloads" in out.splitlines()[0]
    findings = out[out.index("Not the same") :]
    assert findings.startswith("Not the same: 1 change of meaning") and "£45" in findings and "£54" in findings


def test_the_api_reference_is_up_to_date():
    assert text_of("docs/api.md") == runpy.run_path(ROOT / ".ci/api_reference.py")["reference"](), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
