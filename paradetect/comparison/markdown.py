"""Markdown's inline marks, hidden in place so that every offset stays."""

import regex

# An invisible character, which every reader of words passes over.
_HIDDEN = "\u2060"
_WITHIN_A_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\r?\n))"
_DEFINITION = regex.compile(
    r"""(?m)^ {0,3}\[(?P<name>[^\]^\n][^\]\n]*)\]:[ \t]*<?(?P<target>[^\s>]+)>?(?: +["'(].*)?\r?$"""
)
_MARKS = regex.compile(
    rf"""(?x)
      (?s: ^[ \t]*(?P<fence>```|~~~) .*? (?:^[ \t]*(?P=fence)|\Z) )
    | (?P<ticks>`+) {_WITHIN_A_PARAGRAPH}{{1,500}}? (?P=ticks)
    | (?P<mark> ~~ (?=\S) {_WITHIN_A_PARAGRAPH}{{1,2000}}? ~~ | \\ (?=[*_\#\[\]|.>-]) | ^[ \t]*>(?:[ \t]>)*(?=\s) )
    | (?P<mark> !?\[ ) (?P<inner> (?: [^\[\]] | \[[^\[\]]*\] ){{0,500}} )
      (?P<mark> \] (?: \( <? (?P<target> (?:[^\s()>]|\([^\s()]*\))* ) >? (?:\s+"[^"]*")? \)
                   | \[ (?P<name> [^\]\n]* ) \] ) )
    | (?<![\w*/]) (?P<mark> (?P<stress> \*{{1,3}} | _{{1,3}} ) ) (?P<inner> [^\s*_] {_WITHIN_A_PARAGRAPH}{{0,2000}}? )
      (?<=\S) (?P<mark> (?P=stress) ) (?![\w*])
    | (?P<mark> < ) (?: https?://[^\s>]+ | [^\s@<>]+@[^\s>]+ ) (?P<mark> > )
    """,
    regex.MULTILINE,
)


def without_marks(text: str) -> tuple[str, dict[int, str]]:
    """The text as a reader sees it, and each link's target by the place where its words end."""
    hidden = [found.span() for found in _DEFINITION.finditer(text)]
    targets = {found["name"].lower(): found["target"] for found in _DEFINITION.finditer(text)}
    links: dict[int, str] = {}

    def read(start: int, end: int) -> None:
        for found in _MARKS.finditer(text, start, end):
            target = found["target"]
            if found["name"] is not None:
                target = targets.get(" ".join((found["name"] or found["inner"]).lower().split()))
                if target is None:
                    continue  # without a definition, "grid[1][2]" is no link
            hidden.extend(found.spans("mark"))
            if target:
                links[found.end("inner")] = target
            if found["inner"]:
                read(*found.span("inner"))

    read(0, len(text))
    characters = list(text)
    for start, end in hidden:
        characters[start:end] = (one if one in "\r\n" else _HIDDEN for one in text[start:end])
    return "".join(characters), dict(sorted(links.items()))
