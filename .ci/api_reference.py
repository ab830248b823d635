"""Write docs/api.md from the docstrings of the public names. `make docs` runs this."""

import inspect
import re
import textwrap
from pathlib import Path
from typing import Any

import paradetect
from paradetect import training

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
OPENING = """# API reference

`make docs` writes this page from the docstrings, so change those and not the page. The [tutorial](tutorial.md) shows
the functions at work. [Files](files.md#from-python) describes `paradetect.files`, and
[Reproducing the papers](reproduce.md#the-baselines-as-estimators) describes `paradetect.training.baselines`."""
# Each heading lists the public names that these folders of the package define.
CHAPTERS = {
    "Loading and publishing": ("checkpoints",),
    "Pairs": ("pipeline", "scoring"),
    "Rewrites": ("comparison",),
    "Duplicates": ("duplicates", "judge"),
    "Matching": ("matching",),
    "Documents": ("documents", "files"),
    "The paper's models": ("translation", "modeling", "configuration", "tokenization"),
    "Training": ("training",),
    "Errors and warnings": ("errors",),
}
# Of a class that extends another library's, only these methods are ours to describe.
OWN_METHODS_OF_SUBCLASSES = ("__call__", "fit", "predict", "predict_proba", "decision_function", "from_words")
LINE_WIDTH = 120
MODULES = (paradetect, training)


def reference() -> str:
    public = {f"{module.__name__}.{name}": getattr(module, name) for module in MODULES for name in module.__all__}
    chapter_of = {folder: title for title, folders in CHAPTERS.items() for folder in folders}
    entries: dict[str, list[str]] = {title: [] for title in CHAPTERS}
    for name, value in sorted(public.items(), key=lambda item: (inspect.isclass(item[1]), item[0])):
        if not inspect.ismodule(value):
            entries[chapter_of[value.__module__.split(".")[1]]].append(entry(name, value))
    chapters = ["\n\n".join([f"## {title}", *found]) for title, found in entries.items()]
    return "\n\n".join([OPENING, *chapters]) + "\n"


def entry(name: str, value: Any) -> str:
    parts = [f"### `{name}`"]
    if not inspect.isclass(value):
        parts.append(call_of(name, value))
    parts.append(as_markdown(inspect.getdoc(value) or ""))
    if inspect.isclass(value):
        parts += [member_entry(value, *member) for member in documented_members(value)]
    return "\n\n".join(parts)


def documented_members(owner: type) -> list[tuple[str, Any]]:
    ours = [base for base in owner.__mro__ if base.__module__.startswith("paradetect.")]
    is_all_ours = len(ours) == len(owner.__mro__) - 1
    members = {}
    for base in reversed(ours):
        for name, member in vars(base).items():
            is_wanted = name in OWN_METHODS_OF_SUBCLASSES or (is_all_ours and not name.startswith("_"))
            if is_wanted and (inspect.isfunction(member) or isinstance(member, property)) and member.__doc__:
                members[name] = member
    return list(members.items())


def member_entry(owner: type, name: str, member: Any) -> str:
    arguments = "" if isinstance(member, property) else f"({', '.join(arguments_of(member))})"
    return f"#### `{owner.__name__}.{name}{arguments}`\n\n{as_markdown(inspect.getdoc(member) or '')}"


def arguments_of(function: Any) -> list[str]:
    """Names and defaults. The types are long unions, and each argument's line says in words what it takes."""
    signature = inspect.signature(function)
    kept = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    # A default that only marks an argument as left out has no name to show.
    written = re.sub(r"<object object at \w+>", "...", str(inspect.Signature(kept))[1:-1])
    return re.split(r", (?=\*|\w+(?:=|,|$))", written) if kept else []


def call_of(name: str, function: Any) -> str:
    glued = ", ".join(argument.replace(" ", "\0") for argument in arguments_of(function))
    lines = textwrap.fill(f"{name}({glued})", LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return "```py\n" + lines.replace("\0", " ") + "\n```"


def as_markdown(docstring: str) -> str:
    blocks = []
    for block in docstring.split("\n\n"):
        title, _, body = block.partition("\n")
        if block.startswith(">>>"):
            blocks.append(f"```pycon\n{block}\n```")
        elif title in ("Args:", "Attributes:"):
            items = re.sub(r"(?m)^(\*{0,2}\w+): ", r"- `\1`: ", textwrap.dedent(body))
            blocks.append(f"{'Arguments:' if title == 'Args:' else title}\n\n{items}")
        elif title in ("Returns:", "Raises:"):
            blocks.append(f"{title} {textwrap.dedent(body)}")
        else:
            blocks.append(block)
    return "\n\n".join(blocks)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
