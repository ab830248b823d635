"""Peak memory of `paradetect score --input` on a table of 20,000 rows and on one of 200,000."""

import csv
import tempfile
from pathlib import Path

from . import corpora
from .processes import measured


def main(data: Path) -> None:
    pairs = corpora.pairs(data, "pairs/qqp-train.tsv.gz").pairs
    peaks = {}
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "pairs.csv"), Path(folder, "scored.csv")
        for count in (20_000, 200_000):
            with source.open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["id", "question1", "question2"])
                # Shifted on each pass, so that no pair comes twice.
                for row in range(count):
                    writer.writerow([row, pairs[row % len(pairs)][0], pairs[(row + row // len(pairs)) % len(pairs)][1]])
            command = ["score", "--input", source, "--output", output, "--model", "siamese", "--json"]
            summary, megabytes = measured("-m", "paradetect", *command)
            peaks[summary["rows"]] = megabytes
    rows = [[f"{count:,}", f"{peak:,.0f}", f"{peak / peaks[20_000]:.2f}×"] for count, peak in peaks.items()]
    corpora.print_table(["Rows", "Peak MB", "Against 20,000 rows"], rows)


if __name__ == "__main__":
    main(corpora.parser(__doc__).parse_args().data)
