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
    (r"\bpaws\b(?!-x\b)", "PAWS: Zhang, Baldridge and He 2019, labelled by Google's raters", "free for any purpose"),
    (r"\bpaws-?x\b", "PAWS-X: Yang et al. 2019", "free for any purpose"),
    (r"\bqqp\b", "Quora Question Pairs, 2017", "Quora's terms of service"),
    (
        r"\bpan-(train|test)",
        "PAN sentence pairs: Madnani, Tetreault and Chodorow 2012, from crowd workers' rewrites",
        "none stated",
    ),
    (
        r"\btwitter-",
        "Twitter Paraphrase Corpus: Xu, Callison-Burch and Dolan 2015, labelled by crowd votes",
        "none stated",
    ),
    (
        r"wmt-references",
        "WMT 2021 and 2022 in English; WMT 2019 to 2022, and Freitag et al. 2020, in other languages",
        "reported to be for research",
    ),
    (
        r"\bedits-train",
        "Edits to eight public handbooks, guides and policies, by their writers; model-labelled",
        "CC0, MIT and Open Government Licence 3.0",
    ),
    (
        r"^requests\.csv$",
        "CLINC150: Larson et al. 2019; BANKING77: Casanueva et al. 2020; model-written near misses",
        "CC BY 3.0; CC BY 4.0; Apache-2.0",
    ),
    (
        r"^reworded-requests\.csv$",
        "Requests in the paradetect repository, model-written and model-labelled",
        "Apache-2.0",
    ),
    (r"paranlu", "ParaNLU: Srikanth et al. 2024, from crowd workers", "none stated"),
    (r"\bnegations-train", "CANNOT: Anschütz et al. 2023, by people and by rules", "CC BY-SA 4.0"),
    (r"demetr", "DEMETR: Karpinska et al. 2022", "MIT"),
    (r"arxivedits", "arXivEdits: Jiang et al. 2022, from their annotators' edit intentions", "none stated"),
    (r"vitaminc", "VitaminC: Schuster et al. 2021", "CC BY-SA 3.0"),
    (r"\bnew-protocols-train", "Bowman et al. 2020", "CC BY-SA 3.0"),
    (r"counterfactual-snli", "Counterfactual SNLI: Kaushik et al. 2020", "Apache-2.0, over SNLI's CC BY-SA"),
    (r"breaking-nli", "Breaking NLI: Glockner et al. 2018", "CC BY-SA 4.0"),
    (r"summedits", "SummEdits: Laban et al. 2023, a model's edits with people's labels", "Apache-2.0"),
    (r"infolossqa", "InfoLossQA: Trienes et al. 2024, labelled by their annotators", "CC BY 4.0"),
    (r"banking77", "BANKING77: Casanueva et al. 2020", "CC BY 4.0"),
    (r"\bparaphraser-train", "ParaPhraser.ru, labelled by crowd workers", "MIT"),
    (r"\bturku-train", "Turku Paraphrase Corpus: Kanerva et al. 2021", "CC BY-SA 4.0"),
    (r"\bassin-(train|test)", "ASSIN: Fonseca et al. 2016", "none stated"),
    (r"refresd", "REFreSD: Briakou and Carpuat 2020", "MIT"),
    (r"europarl", "Europarl: the European Parliament's translators; Koehn 2005", "none stated"),
    (r"newstest|newsdiscuss|wmt14", "WMT", "none stated"),
    (r"train-ntrex", "NTREX: Microsoft", "CC BY-SA"),
    (r"ntrex", "NTREX: Federmann et al. 2022", "CC BY-SA 4.0"),
    (r"flores", "FLORES: Meta AI", "CC BY-SA"),
    (r"-pud\b", "Parallel Universal Dependencies", "CC BY-SA"),
    (r"tico19", "TICO-19", "CC0"),
    (r"tatoeba", "Tatoeba's contributors", "CC BY 2.0"),
    (r"multi30k", "Multi30k: Elliott et al. 2016", "none stated"),
    (r"^glove", "GloVe: Pennington, Socher and Manning 2014", "PDDL"),
    (r"paraphrase-multilingual-MiniLM|all-MiniLM", "Sentence Transformers", "Apache-2.0"),
    (r"^strict$", "paradetect's strict model", "CC BY-SA 3.0 and others: see its card"),
    (
        r"^(logic|prose|reports|rules|messages|questions|de|es|fi|fr|it|ja|nl|pl|pt|ru|tr|zh)\.txt$",
        "Rewordings in the paradetect package, model-written and model-labelled",
        "Apache-2.0",
    ),
    (
        r"mDeBERTa-v3-base-xnli",
        "Laurer et al. 2022, from Microsoft's mDeBERTa-v3, on XNLI and machine translations of five NLI corpora",
        "MIT; XNLI and ANLI, which it was trained on, are non-commercial",
    ),
    (r"nli-deberta-v3", "Sentence Transformers, from Microsoft's DeBERTa-v3, on SNLI and MultiNLI", "Apache-2.0"),
)


def credit(source: str) -> tuple[str, str]:
    """The makers and the terms of a source, going by its name."""
    for pattern, makers, terms in _SOURCES:
        if re.search(pattern, source):
            return makers, terms
    return "", UNKNOWN
