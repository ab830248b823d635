"""How the time of `compare` grows with the length of a rewrite in which every sentence is reworded."""

import argparse
from itertools import accumulate

from sentence_transformers import CrossEncoder

import paradetect
from paradetect.text.sentences import sentence_spans
from paradetect.training.data.markup import WRITTEN, read_rewordings

from . import corpora
from .contender import timed
from .rewrite_cases import faithful_paragraphs, tuning_cases


def texts_of(words: int) -> tuple[str, str]:
    """An original of about this many words and its rewrite. No paragraph repeats, since a repeat would cost nothing."""
    paragraphs = faithful_paragraphs()
    paragraphs += [(case.original, case.rewrite) for case in tuning_cases() if case.kind == "faithful"]
    written = [(a.text, b.text) for path in sorted(WRITTEN.glob("*.txt")) for a, b in read_rewordings(path)]
    paragraphs += [pair for pair in written if len(sentence_spans(pair[0])) > 1]
    lengths = accumulate(len(original.split()) for original, _ in paragraphs)
    taken = [pair for pair, length in zip(paragraphs, lengths, strict=True) if length <= words]
    return "\n\n".join(original for original, _ in taken), "\n\n".join(rewrite for _, rewrite in taken)


def peer_seconds(original: str, rewrite: str) -> float:
    """The same weights in `CrossEncoder`, with each sentence against the paragraph that it came from."""
    peer = CrossEncoder(paradetect.checkpoint("strict"))
    questions = [
        (premise, text[start:end])
        for pair in zip(original.split("\n\n"), rewrite.split("\n\n"), strict=True)
        for premise, text in (pair, pair[::-1])
        for start, end in sentence_spans(text)
    ]
    return timed(lambda: peer.predict(questions))[1]


def main(lengths: list[int]) -> None:
    paradetect.compare("The models are loaded first.", "This loads the models.")
    texts = [texts_of(words) for words in lengths]
    peer = peer_seconds(*texts[0])
    peer_words = len(texts[0][0].split())
    rows = [["`CrossEncoder`, a sentence against its paragraph", f"{peer_words:,}", f"{peer:.0f}", "1.00×", ""]]
    for original, rewrite in texts:
        result, seconds = timed(lambda original=original, rewrite=rewrite: paradetect.compare(original, rewrite))
        words = len(original.split())
        ratio = (seconds / words) / (peer / peer_words)
        calls = result.model_calls / result.reworded
        rows.append(["`compare`", f"{words:,}", f"{seconds:.0f}", f"{ratio:.2f}×", f"{calls:.2f}"])
    corpora.print_table(["Way", "Words", "Seconds", "Time a word, against the peer", "Calls a sentence"], rows)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--lengths", type=int, nargs="+", default=[1000, 10_000], help="in words of the original")
    main(**vars(options.parse_args()))
