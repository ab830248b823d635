"""What `dedupe` finds among support tickets, by the columns and the key that it is given."""

import csv
import tempfile
from itertools import combinations
from pathlib import Path

from paradetect import dedupe_table
from paradetect.scoring.metrics import measure

from . import corpora

WAYS = {
    "`--column subject --column body --key customer`": {"column": ["subject", "body"], "key": "customer"},
    "`--column body --key customer`": {"column": "body", "key": "customer"},
    "`--column body`": {"column": "body"},
    "`--column body --no-strip-mail`": {"column": "body", "strip_mail": False},
}


def write_tuning_tickets(path: Path) -> Path:
    """Model-written and model-labelled: each customer writes twice about one problem, and once about another."""
    with Path(__file__).with_name("lists").joinpath("tickets.tsv").open(encoding="utf-8") as file:
        _, *customers = csv.reader(file, delimiter="\t")
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["customer", "subject", "body", "group"])
        for number, cells in enumerate(customers, 1):
            table.writerows([[number, *cells[:2], number], [number, *cells[2:4], number], [number, *cells[4:], ""]])
    return path


def main(data: Path, tuning: bool) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        source = write_tuning_tickets(Path(folder, "tickets.csv")) if tuning else data / "cases/tickets.csv"
        for name, options in WAYS.items():
            dedupe_table(source, Path(folder, "out.csv"), **options)
            with Path(folder, "out.csv").open(encoding="utf-8-sig", newline="") as file:
                pairs = list(combinations(csv.DictReader(file), 2))
            same, merged = ([a[column] == b[column] != "" for a, b in pairs] for column in ("group", "duplicate_group"))
            found = measure(same, merged)
            rows.append([name, sum(same), sum(merged), f"{found.precision:.2f}", f"{found.recall:.2f}"])
    corpora.print_table(["Options", "Repeat pairs", "Pairs merged", "Precision", "Recall"], rows)


if __name__ == "__main__":
    options = corpora.parser(__doc__)
    options.add_argument("--tuning", action="store_true", help="use the tickets that the method was chosen on")
    main(**vars(options.parse_args()))
