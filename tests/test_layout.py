"""Imports point down the layout. The source is only parsed, so imports inside functions count too."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
QUESTIONS = ("scoring", "comparison", "duplicates", "matching", "documents", "translation")
# From the top down. A folder may import from its own line and from those below.
LAYERS = [
    ("__main__",),
    ("cli", "demo"),
    ("server", "integrations"),
    ("reproduction",),
    ("training",),
    QUESTIONS,
    ("judge",),
    ("checkpoints",),
    ("hub",),
    ("pipeline",),
    ("modeling", "tokenization", "configuration"),
    ("files",),
    ("text",),
    ("cache",),
    # The package's own __init__.py imports its public names only when they are used.
    ("__init__", "defaults", "errors", "extras", "import_hook"),
]
DEPTHS = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}


def read_imports(root):
    """For each module of the package under `root`, the package's modules that it imports."""
    paths = {}
    for path in sorted(root.glob("paradetect/**/*.py")):
        paths[".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")] = path
    imports = {}
    for module, path in paths.items():
        package = ".".join(path.parent.relative_to(root).parts)
        found = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                for alias in node.names:
                    submodule = f"{source}.{alias.name}"
                    found.add(submodule if submodule in paths else source)
        imports[module] = found & paths.keys()
    return imports


def folder_of(module):
    return "__init__" if module == "paradetect" else module.split(".")[1]


def each_import(imports):
    return [(module, target) for module, targets in imports.items() for target in sorted(targets)]


def upward_imports(imports):
    return [(a, b) for a, b in each_import(imports) if DEPTHS[folder_of(b)] < DEPTHS[folder_of(a)]]


def imports_between_questions(imports):
    return [(a, b) for a, b in each_import(imports) if len({folder_of(a), folder_of(b)} & set(QUESTIONS)) == 2]


def circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.fixture(scope="module")
def imports():
    return read_imports(ROOT)


def test_every_folder_has_its_place(imports):
    assert set(map(folder_of, imports)) == set(DEPTHS)


def test_imports_point_down(imports):
    assert upward_imports(imports) == []


def test_no_question_imports_another(imports):
    assert imports_between_questions(imports) == []


def test_there_is_no_import_circle(imports):
    assert circle(imports) == []


def test_the_checks_find_each_kind_of_fault(tmp_path):
    sources = {
        "text/words.py": "def count():\n    from ..hub import cards",
        "hub/cards.py": "import paradetect.text.words",
        "scoring/table.py": "from ..documents.check import check_document",
        "documents/check.py": "import re",
    }
    for name, source in sources.items():
        path = tmp_path / "paradetect" / name
        path.parent.mkdir(parents=True)
        path.write_text(source)
    faulty = read_imports(tmp_path)
    assert upward_imports(faulty) == [("paradetect.text.words", "paradetect.hub.cards")]
    assert imports_between_questions(faulty) == [("paradetect.scoring.table", "paradetect.documents.check")]
    assert set(circle(faulty)) == {"paradetect.text.words", "paradetect.hub.cards"}
