"""How the library's messages name an option in the page, and in the API."""

from ..errors import as_argument
from .models import ENTAILMENT_MODELS, TITLES

_CONTROLS = {"column": "Text columns", "columns": "First text and Second text", "threshold": "Threshold"}
_CONTROLS |= {"sources": "Source or Source files", "key": "Key", "encoding": "the file again, saved as UTF-8"}
_ARGUMENTS = ("column", "columns", "threshold")


def as_control(name: str, value: object) -> str:
    if name == "model":
        return (
            f"“{TITLES[str(value)]}” under Model"
            if value in ("default", *ENTAILMENT_MODELS)
            else "another choice under Model"
        )
    return _CONTROLS.get(name) or _as_flag(name, value)


def as_route_argument(name: str, value: object) -> str:
    is_taken = name in _ARGUMENTS or (name == "model" and value in TITLES)
    return as_argument(name, value) if is_taken else _as_flag(name, value)


def _as_flag(name: str, value: object) -> str:
    """For an option that the demo lacks, the visitor is sent to the command."""
    flag = f"--{name.replace('_', '-')}"
    return f"{flag if value is None else f'{flag} {value}'} of the `paradetect` command"
