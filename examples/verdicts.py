"""What `make run` runs: the default model and the paper's ensemble on a few pairs."""

import sys

from transformers import pipeline
from transformers.utils import logging

import paradetect

PAIRS = [
    ("The shop shuts at six.", "The store closes at 6."),
    ("The refund was approved yesterday.", "The refund was not approved yesterday."),
    ("Maria sent the invoice to Omar.", "Omar sent the invoice to Maria."),
    ("The man had a white dog.", "The man had a dog that was white."),
    ("She was very cold.", "The climb was long and difficult."),
]

logging.disable_progress_bar()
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
sys.exit(not results)
