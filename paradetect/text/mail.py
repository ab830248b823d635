"""What a message says, without the greeting, signature and disclaimer around it, and apart from the thread it quotes.

quotequail finds the thread. The rest is ours, because the libraries for it also cut at a list's dash, at "Warning:" or
at "Thanks, but ...". Two rows that differ only in what is cut count as one, so a line in doubt stays.
"""

from typing import NamedTuple

import quotequail
import regex

from .function_words import FUNCTION_WORDS, read_table, word_set

# A reply with fewer words of substance, such as "Any news on this?", means nothing without the message that it quotes.
_LEAST_OWN_WORDS = 4
_MOST_SIGNATURE_LINES = 8
_MOST_SIGNATURE_WORDS = 10
# No line of a greeting, a signature or a quotation's header is longer.
_MOST_LINE_CHARACTERS = 300

_NAME = r"\p{Lu}[\p{L}'’.-]*(?:\ (?:\p{Lu}[\p{L}'’.-]*|van|von|de|der|del|da|di|al|bin)){0,3}"
_HELLO = r"(?i:hi|hiya|hello|hey|dear|greetings|good\ (?:morning|afternoon|evening|day))"
_ADDRESSEE = r"(?i:there|again|all|everyone|folks|guys|sirs?|madam|or|team|support|customer|care|service|help|desk)"
_GREETING = regex.compile(
    rf"""
    {_HELLO} (?:\ (?:{_ADDRESSEE}|{_NAME})){{0,4}} [,:!.]?\ *\n
    | {_HELLO} (?:\ {_ADDRESSEE}){{0,4}} [,!]\ (?=\S+\ \S+\ \S)
    | (?i:to\ whom\ it\ may\ concern) [,:]?\s
    """,
    regex.VERBOSE,
)
_FAREWELL = r"""(?i:
    (?:with\ )? (?:(?:best|kind|kindest|warm|warmest)\ )? (?:regards|wishes) | (?:all\ the\ )?best | cheers | thx
    | (?:many\ )? (?:thanks|thank\ you) (?:\ (?:again|a\ lot|so\ much|very\ much|in\ advance|(?:and|&)\ regards))?
      (?:\ for\ your\ (?:help|time))?
    | (?:yours\ )? (?:sincerely|faithfully|truly) | yours | respectfully
)"""
_SIGN_OFF = regex.compile(rf"(?:{_FAREWELL} [,.!]* (?:\ {_NAME})? | --)", regex.VERBOSE)
_SIGN_OFF_IN_LINE = regex.compile(rf"(?<=[.?!])\ {_FAREWELL} (?:[.!]* | ,\ {_NAME}) $", regex.VERBOSE)
_SIGNED = regex.compile(rf"\n {_FAREWELL} [,.!]* [\n\ ] {_NAME} (?=\n)", regex.VERBOSE)
_DEVICE = regex.compile(r"(?i)(?:sent from (?:my|mail for|outlook|yahoo)|get outlook for)(?: \S+){0,4}")
_PERSON = regex.compile(_NAME)
_PHONE = regex.compile(r"\+\d[\d ()-]{7,}|\b\d{3}\)?[ .-]\d{3,4}[ .-]\d{4}\b|\b0\d+ \d[\d ]{5,}")
_CONTACT = regex.compile(rf"\S@\S+\.\w|\bwww\.|{_PHONE.pattern}")
_DISCLAIMER = regex.compile(
    r"(?is)(?:[\w ]{0,30}:\s*)?(?:this|the \w+ (?:\w+ )?(?:in|of) this) (?:e-?mail|message|communication)\b"
    r".{0,120}\b(?:confidential|privileged|intended (?:only|solely))\b.*\b(?:recipient|addressee|addressed|in error)"
)
# A postscript, or a label and a number such as "Order 123", belongs to the message wherever it stands.
_CONTENT = regex.compile(r"(?i)^p\.?s\b|\?|\b(?:order|ref|reference|invoice|ticket|case|account|booking|error)\b.*\d")
# With these, a message sends its reader to the details in its signature.
_POINTS_BELOW = regex.compile(
    r"(?i)\b(?:below|signature|underneath|(?:call|ring|phone|text) me"
    r"|(?:my|our|this|that|the) (?:new |current |correct )?(?:\w+ )?(?:address|number|details|e-?mail))\b"
)
_POINTS_TO_AN_ADDRESS = regex.compile(r"(?i)\b(?:send|post|deliver|ship)\b[^.?!]{0,40} (?:here|to me)\b")
_CONTACT_LABEL = regex.compile(
    r"(?i)(?:[a-z]|tel|(?:tele)?phone|mob(?:ile)?|cell|fax|e-?mail|web(?:site)?|office|direct)\.?:"
)
_LINKING_WORDS = word_set("a al and at bin da de del der di for in of on the van von")
_TITLES = word_set(read_table("words")["titles"])
_REPLY_MARKS = regex.compile(r"(?i)^(?:(?:re|fwd?): ?)+(?=\S)")


class Mail(NamedTuple):
    message: str  # with what it forwards
    thread: str = ""  # the earlier message that it answers


def read_mail(text: str) -> Mail:
    """The part of an e-mail or a ticket that says what it is about. Any other text comes back as it is.

    >>> read_mail("Hi Sam,\\n\\nMy lamp is broken.\\n\\nKind regards,\\nJo Bell\\nSent from my phone")
    Mail(message='My lamp is broken.', thread='')
    """
    lines = [" ".join(line.split()) for line in text.splitlines()]
    own, quoted, is_forwarded = _without_thread(lines)
    message, thread = _without_courtesies(own), quoted and _without_courtesies(quoted)
    own_words = sum(word not in FUNCTION_WORDS for word in regex.findall(r"\w+", message.lower())) if thread else 0
    if thread and (is_forwarded or own_words < _LEAST_OWN_WORDS):
        return Mail(f"{message}\n{thread}".strip())
    return Mail(message or text, thread)


def _without_thread(lines: list[str]) -> tuple[str, str, bool]:
    """The writer's own lines, the message that they quote, and whether they forward it."""
    text = "\n".join(lines)
    parts = quotequail.unwrap(text) if len(lines) > 1 else None
    # Lines that start with ">" under no header may be code, and a header with no sender may be a timetable.
    if not parts or parts["type"] == "quote" or "text" not in parts or not _names_a_sender(parts):
        return text, "", False
    below = parts.get("text_bottom", "").splitlines()
    own = [parts.get("text_top", ""), "", *(line for line in below if not line.startswith(">"))]
    quoted = [parts["text"], *(line.lstrip("> ") for line in below if line.startswith(">"))]
    return "\n".join(own).strip(), "\n".join(quoted), "forward" in text.partition(parts["text"][:20])[0].lower()


def _names_a_sender(parts: dict[str, str]) -> bool:
    return parts["type"] == "reply" or ("from" in parts and ("subject" in parts or "@" in parts["from"]))


def _without_courtesies(text: str) -> str:
    text = _REPLY_MARKS.sub("", text.strip())
    greeting = _GREETING.match(text[:_MOST_LINE_CHARACTERS])
    paragraphs = regex.split(r"\n{2,}", text[greeting.end() if greeting else 0 :].strip())
    kept = paragraphs[:1] + [paragraph for paragraph in paragraphs[1:] if not _DISCLAIMER.match(paragraph)]
    lines = "\n\n".join(kept).split("\n")
    lines = lines[:1] + [line for line in lines[1:] if not _DEVICE.fullmatch(line)]
    start = _start_of_signature(lines, was_greeted=greeting is not None)
    body = " ".join(lines[:start])
    lines[start:] = [line for line in lines[start:] if _CONTENT.search(line) or _is_pointed_to(line, body)]
    message = "\n".join(lines).strip()
    # Above more of the message, a farewell and a name would drown it.
    needs_signer = _POINTS_BELOW.search(message) or _POINTS_TO_AN_ADDRESS.search(message)
    return _SIGN_OFF_IN_LINE.sub("", message if needs_signer else _SIGNED.sub("", message))


def _start_of_signature(lines: list[str], was_greeted: bool) -> int:
    """It opens with a farewell, or is a last paragraph that opens with a name. No sentence follows it."""
    filled = [place for place, line in enumerate(lines) if line]
    for place in filled[1:][-_MOST_SIGNATURE_LINES:]:
        line, rest = lines[place], [line for line in lines[place + 1 :] if line and not _CONTENT.search(line)]
        if any(map(_is_prose, rest)) or len(line) > _MOST_LINE_CHARACTERS or _has_more_below(lines[place + 1 :]):
            continue
        if _SIGN_OFF.fullmatch(line):
            return place
        # After a colon, a name is what the message is about.
        follows_a_sentence = not lines[place - 1] and lines[place - 2].endswith((".", "?", "!"))
        is_name = _PERSON.fullmatch(line) and not line.endswith(".")
        if follows_a_sentence and is_name and (any(map(_CONTACT.search, rest)) or (was_greeted and not rest)):
            return place
    return len(lines)


def _has_more_below(lines: list[str]) -> bool:
    """Whether a paragraph follows the signer's own, and is no block of addresses and numbers."""
    paragraphs = "\n".join(line for line in lines if not _CONTENT.search(line)).strip().split("\n\n")
    return any(paragraph.strip() and not _CONTACT.search(paragraph) for paragraph in paragraphs[1:])


def _is_prose(line: str) -> bool:
    """A signature's lines are short, and are names, titles, addresses and numbers."""
    words = regex.findall(r"\p{L}+", line)
    if len(words) > _MOST_SIGNATURE_WORDS or len(line) > _MOST_LINE_CHARACTERS:
        return True
    if _CONTACT_LABEL.match(line) or _CONTACT.fullmatch(line):
        return False
    has_grammar = any(
        word.lower() in FUNCTION_WORDS - _LINKING_WORDS or word.lower() == "please" for word in words if word[1:]
    )
    is_a_sentence = line.endswith(("!", ".")) and bool(words) and (words[-1].islower() or line.isupper())
    plain = [word for word in words if word.islower() and word not in _LINKING_WORDS]
    is_lower_case = bool(plain) and not _CONTACT.search(line) and _TITLES.isdisjoint(word.lower() for word in words)
    return has_grammar or is_a_sentence or is_lower_case or ": " in line


def _is_pointed_to(line: str, body: str) -> bool:
    """Whether a line of a signature is an address or a number, and the message sends its reader to it."""
    if not _CONTACT.search(line) and not any(map(str.isdigit, line)):
        return False
    is_only_a_phone = _PHONE.search(line) and len(regex.findall(r"\p{L}+", line)) < 2
    return bool(_POINTS_BELOW.search(body) or (_POINTS_TO_AN_ADDRESS.search(body) and not is_only_a_phone))
