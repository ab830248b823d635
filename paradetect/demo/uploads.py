"""Visitors' files: delete them once they are read, and keep the server's folders out of what is shown."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import gradio as gr

from ..errors import InputError
from ..files import Table, as_model_text
from .limits import CONTROLS, MAX_ROWS, MAX_TABLE_CHARACTERS

FORMATS = ["xlsx", "csv", "jsonl"]


class Uploads:
    """Gradio keeps one copy of equal uploads, such as a class's handout, so the last visitor deletes it."""

    def __init__(self) -> None:
        self.visitors: dict[str, set[tuple[str | None, int]]] = {}
        self.lock = threading.Lock()

    def watch(self, box: gr.File) -> None:
        def hold(files: str | list[str] | None, request: gr.Request) -> None:
            with self.lock:
                self.visitors = {path: held for path, held in self.visitors.items() if Path(path).exists()}
                for file in [files] if isinstance(files, str) else files or ():
                    self.visitors.setdefault(file, set()).add((request.session_hash, id(box)))

        box.upload(hold, box, api_visibility="private", show_progress="hidden")

    @contextmanager
    def reading(
        self, files: Sequence[str], boxes: Sequence[gr.File], request: gr.Request, output: Path
    ) -> Iterator[None]:
        """Around the work on `files`. They stay only if the visitor must name a column and try again."""
        needed_again = False
        try:
            if not all(Path(file).is_file() for file in files):
                raise InputError(
                    "There is no file here any more: upload it again. Each upload is deleted once it is read."
                )
            yield
        except InputError as error:
            needed_again = any(control in str(error) for control in CONTROLS.values())
            raise InputError(without_folders(str(error), [*files, output])) from error
        finally:
            with self.lock:
                for file in () if needed_again else files:
                    self.visitors.get(file, set()).difference_update((request.session_hash, id(box)) for box in boxes)
                    if not self.visitors.get(file):
                        Path(file).unlink(missing_ok=True)


# One for all tabs, since Gradio's copy of a file is one for all.
UPLOADS = Uploads()


def without_folders(message: str, files: Sequence[str | Path]) -> str:
    """The library names a file by its path, and a visitor knows it by its name alone."""
    for file in files:
        message = message.replace(str(file), Path(file).name)
    return message


def output_path(folder: str, source: str, ending: str) -> Path:
    return Path(folder, f"{Path(source).name.partition('.')[0][:80]}-{ending}")


def check_table_size(table: Table, command: str) -> None:
    if table.total > MAX_ROWS:
        raise InputError(
            f"The table has {table.total:,} rows, and the demo takes up to {MAX_ROWS:,}: "
            f"split it, or use `paradetect {command}`, which has no such limit."
        )
    if sum(len(as_model_text(value)) for row in table for value in row.values) > MAX_TABLE_CHARACTERS:
        raise InputError(f"The table has over {MAX_TABLE_CHARACTERS:,} characters, the demo's limit: split it.")
