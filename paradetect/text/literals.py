"""What cannot be reworded: code, addresses, paths, identifiers, placeholders, and a string that a text is about."""

import textwrap
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal as Choice
from typing import NamedTuple

import regex

from .function_words import read_table
from .normalization import normalize

Kind = Choice["code", "name", "placeholder", "label", "string"]


class Literal(NamedTuple):
    start: int
    end: int
    text: str
    # A "label", such as KX-4471-B, is the same in any case and with other hyphens. A "string" is quoted.
    kind: Kind


_FENCED = regex.compile(r"(?ms)^[ \t]*(```|~~~)[^\n`]*\n(?P<code>.*?)(?:^[ \t]*\1|\Z)")
# A line that prose hardly has. The lines that are indented under one belong to it.
_CODE_LINE = r"""
    [ \t]* (?: (?:\$|>>>)\ [a-z./].*
      | (?:def|class|for|while|if|elif|with|except)\ (?=.*[(\[=<>_]|\w+\ in\ \w+:|\w+:).*: | (?:else|try):
      | (?:(?:let|var|const|return)\ )? [a-z_][\w.]* (?:\[.*\])? \ ?[-+*/:]?=\ ?\S.*
      | (?:return\ )? [A-Za-z_][\w.]*\(.*\);?
      | import\ [\w.]+ | from\ [\w.]+\ import\ .+
      | .*[(=].*(?<=\S\ ?)\{ | [a-z_].*(?:\w\(|\ =\ ).*; | [{}][);]*
    ) [ \t]* \r? $"""
_CODE_LINES = regex.compile(rf"(?mx) ^{_CODE_LINE} (?: \n (?: {_CODE_LINE} | [ \t]+ \S.* ) )*")
_INLINE = regex.compile(
    r"""(?x)
      (?P<ticks>`+) (?P<code> [^`]+ ) (?P=ticks)
    | (?P<code> \b (?: SELECT\ .{1,300}?\ FROM | INSERT\ INTO | UPDATE\ \S+\ SET | DELETE\ FROM
                     | (?:CREATE|ALTER|DROP)\ (?:TABLE|INDEX|VIEW) ) \s (?: [^\n"?] | \n(?=[ \t]|[A-Z]{2}) )* [\w)'*] )
    | (?<=\]\() (?P<name> [^\s()]+ (?:\([^\s()]*\))? ) (?=\))                           # a link's target
    | (?P<placeholder> [☐☑☒✓✔✗✘] | \{\{ [^{}\n]{1,80} \}\} | [$%\#]?\{ [\w.:!<>,]{0,40} \} | \$[A-Z_]{2}\w*
        | (?<![\d%]) % (?: \d\$ | \(\w+\) )? (?:\.?\d{1,2})? [sdif@] \b | </? [A-Za-z][\w-]* \ ?/?> )
    | (?<![\w@./\\-]) (?: (?P<name>
          (?: [a-z][a-z0-9+]{1,20}:// | www\. ) [^\s<>"]* [\w/=\#]
        | [\w.+-]{1,64}+ @ [\w-]+ (?: \.[\w-]+ )+
        | (?: [A-Za-z]:\\ | \\\\ | (?<![%)\]]) (?:~|\.\.?)?/ (?=[\w.-]*[/.]\w|[a-z]{2}) ) [\w.\\/*~-]* [\w/*]
        | (?= [\w./-]{0,200}? [A-Za-z]{2} ) [\w-]{2,}+ (?: [./][\w-]++ )* (?<=\.[a-z][a-z0-9_]+) (?: \(\) | /[\w/-]* )?
        | \w++ (?<=_\w*) (?<=^\w*[^\W_]_+[^\W_]\w*|\W\w*[^\W_]_+[^\W_]\w*) (?:\(\))? | __\w+__
        | \w++ (?: ::\w++ )+ | \w++ \(\) | [a-z]{2,}+ (?: [A-Z][a-z0-9]+ )+ \b
        | (?<=^|\s) (?: --[a-z][\w-]* | -[A-Za-z]{1,3} (?=\s|$) | [@\#][a-z][\w-]+ )
        | [A-Z] (?: \+\+ | \# ) (?!\w)
        | \d++ (?: \.\d++ ){2,} (?![.,]\d) (?<! \.\d{3}\.\d{3} ) (?: :\d+ )?
      )
      | (?P<label> (?= [A-Za-z\d-]{0,40}? (?:[A-Za-z]|[A-Z]{2}-)\d )
          [A-Za-z][A-Za-z\d]*+ (?: -(?:[A-Z]++|\w*\d\w*)\b )* (?![.,:]\d) )
    )"""
)
_QUOTED = regex.compile(r"""(?<!\w)(?:"(?P<text>[^"\n]+)"|'(?P<text>(?:[^'\n]|(?<=\w)'(?=\w))+)')(?!\w)""")
_TASK = regex.compile(
    rf"""(?isx) (?: ^ | [.?!]\s+ ) (?: (?:please|(?:can|could|would)\ you) \ )*
    (?: {read_table("careful")["tasks"]} ) \b [^:.?!"\n]{{0,80}} (?: : | [?.]\s*\n ) \s+ (?P<text> \S.* )"""
)
_STRAIGHTEN = str.maketrans("’‘“”„«»", '\'\'"""""')


@lru_cache(maxsize=2**14)
def find_literals(text: str) -> tuple[Literal, ...]:
    """In order. A string may hold other literals. Code keeps its lines and their indentation.

    >>> [one.text for one in find_literals('Mail ann@example.com the "Lost" list, or call get_user_id.')]
    ['ann@example.com', 'Lost', 'get_user_id']
    """
    text = straightened(text)
    literals: list[Literal] = []
    for literal in sorted(_candidates(text), key=lambda literal: (literal.start, -literal.end)):
        if not literals or literal.start >= literals[-1].end:
            literals.append(literal)
    strings = [*_QUOTED.finditer(text), *_TASK.finditer(text)]
    for found in strings:
        is_in_code = any(one.start < found.start("text") < one.end for one in literals)
        if not is_in_code and (words := normalize(found["text"]).strip("\"' ").rstrip(".,")):
            literals.append(Literal(found.start("text"), found.end("text"), words, "string"))
    return tuple(sorted(literals))


def straightened(text: str) -> str:
    """With plain quote marks. The offsets stay."""
    return text if text.isascii() else text.translate(_STRAIGHTEN)


def places_of(literal: Literal, text: str) -> list[tuple[int, int]]:
    """Where a text has a literal, whether or not it marks it as one."""
    if "\n" in literal.text:
        return [(one.start, one.end) for one in find_literals(text) if one.text == literal.text]
    if literal.kind == "label":
        pattern = "(?i:{})".format("[ -]?".join(regex.findall(r"\d+|[A-Za-z]+", literal.text)))
    else:
        pattern = r"\s+".join(map(regex.escape, literal.text.split()))
    # As a part of a longer name, or after a sign, it is another literal.
    before = r"(?<![\w@-]|\w[./\\:])" if regex.match(r"[\w/]", literal.text) else ""
    after = r"(?![\w@+#]|[./\\:-]\w)" if regex.search(r"[\w/]$", literal.text) else ""
    if literal.kind == "label":
        after = r"(?!\w|-[A-Z\d]\b)"
    return [found.span() for found in regex.finditer(before + pattern + after, straightened(text))]


def _candidates(text: str) -> Iterator[Literal]:
    for found in _FENCED.finditer(text):
        yield Literal(found.start(), found.end(), as_code(found["code"]), "code")
    for found in _CODE_LINES.finditer(text):
        yield Literal(found.start(), found.end(), as_code(found[0]), "code")
    for found in _INLINE.finditer(text):
        kind: Kind = next(kind for kind in ("code", "name", "placeholder", "label") if found[kind])  # type: ignore[assignment]
        if words := normalize(found[kind]):
            yield Literal(found.start(), found.end(), words, kind)


def as_code(lines: str) -> str:
    """Only the indentation that all lines share, blank lines and the spaces at a line's end are form."""
    kept = [line.rstrip() for line in lines.expandtabs(4).splitlines() if line.strip()]
    return textwrap.dedent("\n".join(kept)) if len(kept) > 1 else normalize(lines) or "```"
