"""What the systems share: their data, the output folder, and the steps that are already done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ..cache.folders import content_key
from ..cache.memo import JsonMemo
from ..checkpoints.catalog import checkpoint
from ..errors import InputError, option
from ..files.tables.arrow_reader import HUB_PREFIX
from ..training import gru
from ..training.baselines.bert_states import BERT
from ..training.data.corpora import MRPC_TRAIN, PairSet, read_pairs, read_training_pairs, report
from ..training.data.sources import GLOVE, as_sources
from ..training.run import read_record
from ..training.settings import BUNDLED_VECTORS

# Raise it when a system changes, so that steps kept by an older release are done again.
FORMAT_VERSION = 1
MRPC_FILES = ("msr_paraphrase_train.txt", "msr_paraphrase_test.txt")
HUB = {
    "mrpc": (MRPC_TRAIN, "hf:nyu-mll/glue:mrpc:test"),
    "paws": "hf:google-research-datasets/paws:labeled_final:validation",
    "qqp": "hf:nyu-mll/glue:qqp:validation",
}
GLOVE_WIDTHS = (50, 100, 200, 300)
# The inputs that may be several files.
_LISTS = ("glove", "translations")
# Where each input stands in a folder of corpora, as docs/results.md lays it out.
_LAYOUT = {
    "mrpc": "mrpc",
    "paws": "pairs/paws-dev.tsv.gz",
    "qqp": "pairs/qqp-dev.tsv.gz",
    "pan": "pairs/pan-test.tsv.gz",
    "twitter": "pairs/twitter-dev.tsv.gz",
    "glove": "glove/*.txt*",
    "translations": "en-fr/train-*",
}


@dataclass(frozen=True)
class Inputs:
    """Local data in place of the Hub's. PAN and Twitter are not on the Hub, and are left out unless they are named.

    Args:
        mrpc: The folder of MRPC's original release.
        paws: A file of PAWS's labelled pairs, to test on.
        qqp: The same for Quora Question Pairs.
        pan: The same for PAN's sentence pairs.
        twitter: The same for the Twitter Paraphrase Corpus.
        glove: A GloVe zip, or a text file for each size.
        translations: Files or Hub data sets of sentences with their translations.
        bert: The encoder of the BERT systems: a Hub id or a folder.
        vectors: The word vectors that stand beside GloVe, as the training recipes take them.
        languages: The source and target keys of a Hub data set of translations.
    """

    mrpc: str | None = None
    paws: str | None = None
    qqp: str | None = None
    pan: str | None = None
    twitter: str | None = None
    glove: Sequence[str] = ()
    translations: Sequence[str] = ()
    bert: str = BERT
    vectors: str = BUNDLED_VECTORS
    languages: tuple[str, str] = gru.GruSettings.languages

    def __post_init__(self) -> None:
        for name in _LISTS:
            object.__setattr__(self, name, as_sources(getattr(self, name)))
        mrpc = self.mrpc_sources if self.mrpc else ()
        for source in (*mrpc, self.paws, self.qqp, self.pan, self.twitter, *self.glove, *self.translations):
            if source and not str(source).startswith(HUB_PREFIX) and not Path(source).is_file():
                raise InputError(f"There is no file {source}. Check the path.")

    @property
    def mrpc_sources(self) -> Sequence[str]:
        return [str(Path(self.mrpc, name)) for name in MRPC_FILES] if self.mrpc else HUB["mrpc"]

    def filled_from(self, folder: Path) -> Self:
        """With what is not named yet taken from a folder of corpora, where that has it."""
        if not folder.is_dir():
            raise InputError(f"There is no folder {folder}. Check {option('data')}.")
        found: dict[str, Any] = {}
        for name, pattern in _LAYOUT.items():
            paths = sorted(map(str, folder.glob(pattern)))
            if paths and not getattr(self, name):
                found[name] = paths if name in _LISTS else paths[0]
        return replace(self, **found)


@dataclass
class Context:
    output: Path
    inputs: Inputs
    full: bool
    trials: int
    steps: int | None
    left_out: list[str] = field(default_factory=list)

    @property
    def work(self) -> Path:
        return self.output / "steps"

    @cached_property
    def training(self) -> PairSet:
        return read_training_pairs(self.inputs.mrpc_sources[:1])

    @cached_property
    def test(self) -> PairSet:
        return read_pairs(self.inputs.mrpc_sources[1:])

    @cached_property
    def glove(self) -> list[tuple[str, int | None]]:
        """Each file, and the width to take of it."""
        found: list[tuple[str, int | None]] = []
        for source in self.inputs.glove or [GLOVE]:
            if source == GLOVE or source.lower().endswith(".zip"):
                found += [(source, width) for width in GLOVE_WIDTHS]
            else:
                found.append((source, None))
        return found

    def gru_settings(self, preset: str = "small", **changes: Any) -> gru.GruSettings:
        given = {
            "data": self.inputs.translations or gru.GruSettings.data,
            "pairs": self.inputs.mrpc_sources[:1],
            "languages": self.inputs.languages,
            "vectors": self.inputs.vectors,
            "max_steps": self.steps,
        }
        return gru.preset(preset, **given | changes)

    @cached_property
    def encoder(self) -> str:
        """The GRU's folder: the bundled one, or with `full` one that is trained now."""
        return self.trained("gru", gru.train_gru, self.gru_settings("translator")) if self.full else checkpoint("gru")

    def key(self, *parts: Any) -> str:
        """A digest of settings and of MRPC. A file among them counts by its content."""

        def content(part: Any) -> list[str | Path]:
            if isinstance(part, list | tuple):
                return [found for one in part for found in content(one)]
            if hasattr(part, "__dataclass_fields__"):
                return content(list(vars(part).values()))
            if isinstance(part, str) and (Path(part) / "model.safetensors").is_file():
                return [Path(part, "model.safetensors")]
            return [Path(part) if isinstance(part, str) and Path(part).is_file() else repr(part)]

        return content_key(content([FORMAT_VERSION, self.inputs.mrpc_sources, parts]))

    def step(self, name: str, compute: Callable[[], Any], *depends_on: Any) -> Any:
        """What `compute` returns, as JSON gives it back. It is called only if no earlier run finished this step."""
        key = self.key(name, *depends_on)
        memo = JsonMemo(self.work / "results.sqlite", "steps")
        found = memo.find([key])
        if not found:
            report(f"Measuring: {name}")
            found = memo.keep({key: compute()})
        return found[key]

    def trained(self, name: str, recipe: Callable[[Path, Any], Any], settings: Any) -> str:
        """The folder of a recipe's model. A finished one is kept, and a stopped run goes on."""
        folder = self.work / f"{name}-{self.key(settings)}"
        if not ((folder / "config.json").exists() and read_record(str(folder))):
            recipe(folder, settings)
        return str(folder)

    def optional(self, what: str, name: str, compute: Callable[[], Any]) -> Any:
        """None, with a note, if data that the user did not name cannot be had from the Hub."""
        try:
            return compute()
        except InputError as error:
            if getattr(self.inputs, name):
                raise
            self.leave_out(f"{what}: name local data with {option(name)}. {error}")
            return None

    def leave_out(self, note: str) -> None:
        if note not in self.left_out:
            self.left_out.append(note)
            report(f"Left out {note}")
