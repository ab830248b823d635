"""Build the `tokenizers` backend of a word model from a list of words."""

from collections import Counter
from collections.abc import Iterable
from string import whitespace

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

from ..text.normalization import INVISIBLE_PATTERN

PAD, UNK, EOS, GO = SPECIAL_TOKENS = ("<pad>", "<unk>", "<eos>", "<go>")
PIECE_PREFIX = "##"


def build_backend(words: Iterable[str]) -> Tokenizer:
    """A tokenizer whose ids are the special tokens and then `words`, in order.

    Words that start with `##` are word pieces, which spell what the other words lack.
    Without any, a word that is not listed is `<unk>`.
    """
    vocabulary = {word: index for index, word in enumerate(dict.fromkeys([*SPECIAL_TOKENS, *words]))}
    backend = Tokenizer(models.WordPiece(vocabulary, unk_token=UNK, continuing_subword_prefix=PIECE_PREFIX))
    backend.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex(INVISIBLE_PATTERN), ""),
            normalizers.NFC(),
            # GloVe 6B and the encoders that lend us vectors know lower case only.
            normalizers.Lowercase(),
            normalizers.Replace("’", "'"),
        ]
    )
    backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    backend.post_processor = processors.TemplateProcessing(
        single=f"$A {EOS}", pair=f"$A {EOS} $B:1 {EOS}:1", special_tokens=[(EOS, vocabulary[EOS])]
    )
    # Elisions and compounds were split at the mark: l ' est - il.
    backend.decoder = decoders.Sequence(
        [
            decoders.WordPiece(prefix=PIECE_PREFIX),
            decoders.Fuse(),
            decoders.Replace(Regex(r" ?' ?"), "'"),
            decoders.Replace(" - ", "-"),
        ]
    )
    return backend


def most_frequent_words(texts: Iterable[str], vocab_size: int) -> list[str]:
    """The words that fill a vocabulary of `vocab_size` ids, the most frequent first."""
    splitter = build_backend([])
    # Splitting each distinct chunk once is many times faster than splitting each sentence.
    chunks = Counter(chunk for text in texts for chunk in text.split())
    counts: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for word, _ in splitter.pre_tokenizer.pre_tokenize_str(splitter.normalizer.normalize_str(chunk)):
            counts[word] += count
    return [word for word, _ in counts.most_common(vocab_size - len(SPECIAL_TOKENS))]


def most_frequent_pieces(texts: list[str], vocab_size: int) -> list[str]:
    """The words and word pieces that spell `texts` in `vocab_size` ids, the most frequent first."""
    splitter = build_backend([])
    letters = sorted(set(splitter.normalizer.normalize_str("".join(set("".join(texts))))) - set(whitespace))
    # The trainer breaks ties by id, and would number these in another order on each run.
    fixed = [*SPECIAL_TOKENS, *letters, *(PIECE_PREFIX + letter for letter in letters)]
    trainer = trainers.WordPieceTrainer(vocab_size=vocab_size, special_tokens=fixed, show_progress=False)
    splitter.train_from_iterator(texts, trainer)
    pieces = sorted(splitter.get_vocab().keys() - set(SPECIAL_TOKENS))
    counts = Counter(piece for spelt in build_backend(pieces).encode_batch(texts) for piece in spelt.tokens)
    return sorted(pieces, key=lambda piece: -counts[piece])[: vocab_size - len(SPECIAL_TOKENS)]
