"""A rough cut into sentences that needs no library, for the code in a saved model folder."""

import re

_SPACE_AFTER_STOP = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.) |(?<=[.!?][\"”’')]) ")


def split_at_stops(text: str) -> list[str]:
    """Cut a normalised text at every space that follows a stop, except after an initial or a title such as "Dr.".

    A saved folder must give the same scores without sentencex, and a cut too many does no harm there.
    Everything else uses `sentences.sentence_spans`.
    """
    return _SPACE_AFTER_STOP.split(text)
