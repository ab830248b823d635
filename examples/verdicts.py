"""What `make run` runs: two models on a few pairs, then `compare` on a rewrite with one changed fact."""

import sys
from pathlib import Path

from transformers import pipeline
from transformers.utils import logging

import paradetect

HERE = Path(__file__).parent
PAIRS = [
    ("The shop shuts at six.", "The store closes at 6."),
    ("The refund was approved yesterday.", "The refund was not approved yesterday."),
    ("Maria sent the invoice to Omar.", "Omar sent the invoice to Maria."),
    ("The man had a white dog.", "The man had a dog that was white."),
    ("She was very cold.", "The climb was long and difficult."),
]


def show_pairs() -> None:
    results = {}
    for name in ("default", "ensemble"):
        try:
            results[name] = pipeline("paraphrase-detection", model=paradetect.checkpoint(name))(PAIRS)
        except paradetect.InputError as error:
            print(f"Going on without the {name} model. {error}", file=sys.stderr)
    for row, (text, text_pair) in enumerate(PAIRS):
        print(f"\n{text}\n{text_pair}")
        for name, verdicts in results.items():
            print(f"  {name:<10}{verdicts[row]['label']:<16}{verdicts[row]['score']:.2f}")
    if not results:
        sys.exit(1)


def show_rewrite() -> None:
    original, rewrite = ((HERE / name).read_text(encoding="utf-8") for name in ("original.txt", "rewrite.txt"))
    print(f"\nOriginal: {original}\nRewrite: {rewrite}", flush=True)
    try:
        print(paradetect.compare(original, rewrite))
    except paradetect.InputError as error:
        print(f"Going on without comparing them. {error}", file=sys.stderr)


print("The first run downloads three models, 1.1 GB in all. Later runs need no network.", flush=True)
logging.disable_progress_bar()
show_pairs()
show_rewrite()
