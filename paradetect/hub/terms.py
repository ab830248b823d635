"""Who made each corpus and model that the recipes know, and on what terms."""

import re

UNKNOWN = "not known to paradetect: ask whoever supplied it"
# A pattern for a source's name, then its makers and its terms.
_SOURCES = (
    (
        r"msr_paraphrase|:mrpc",
        "MRPC: Dolan and Brockett 2005, labelled by their raters",
        "non-commercial, derivative works too",
    ),
    (r"\bpaws\b", "PAWS: Zhang, Baldridge and He 2019, labelled by Google's raters", "free for any purpose"),
    (r"\bqqp\b", "Quora Question Pairs, 2017", "Quora's terms of service"),
    (
        r"\bpan-train",
        "PAN sentence pairs: Madnani, Tetreault and Chodorow 2012, from crowd workers' rewrites",
        "none stated",
    ),
    (
        r"\btwitter-",
        "Twitter Paraphrase Corpus: Xu, Callison-Burch and Dolan 2015, labelled by crowd votes",
        "none stated",
    ),
    (r"europarl", "Europarl: the European Parliament's translators; Koehn 2005", "none stated"),
    (r"newstest|newsdiscuss|wmt14", "WMT", "none stated"),
    (r"ntrex", "NTREX: Microsoft", "CC BY-SA"),
    (r"flores", "FLORES: Meta AI", "CC BY-SA"),
    (r"-pud\b", "Parallel Universal Dependencies", "CC BY-SA"),
    (r"tico19", "TICO-19", "CC0"),
    (r"tatoeba", "Tatoeba's contributors", "CC BY 2.0"),
    (r"multi30k", "Multi30k: Elliott et al. 2016", "none stated"),
    (r"^glove", "GloVe: Pennington, Socher and Manning 2014", "PDDL"),
    (r"paraphrase-multilingual-MiniLM|all-MiniLM", "Sentence Transformers", "Apache-2.0"),
    (r"nli-deberta-v3", "Sentence Transformers, from Microsoft's DeBERTa-v3, on SNLI and MultiNLI", "Apache-2.0"),
)


def credit(source: str) -> tuple[str, str]:
    """The makers and the terms of a source, going by its name."""
    return next(((makers, terms) for pattern, makers, terms in _SOURCES if re.search(pattern, source)), ("", UNKNOWN))
