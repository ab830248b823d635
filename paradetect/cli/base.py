"""What holds while any command runs: the library's messages name its flags, and transformers shows no bars."""

import shlex
import sys
from typing import Any

from typer.core import TyperCommand

from ..errors import options_worded


class Command(TyperCommand):
    def invoke(self, context: Any) -> Any:
        _hide_loading_bars()
        with options_worded(self.as_flag):
            return super().invoke(context)

    def as_flag(self, name: str, value: object) -> str:
        """The flag for what Python calls `name`: `start` may be `--from`, and `cache=False` is `--no-cache`."""
        parameter = next((parameter for parameter in self.params if parameter.name == name), None)
        if parameter is None:
            flag = f"--{name.replace('_', '-')}"
        elif parameter.param_type_name == "argument":
            return (parameter.metavar or name).upper()
        else:
            flag = parameter.opts[0]

        if value is None or value is True:
            return flag
        if value is False:
            return parameter.secondary_opts[0] if parameter and parameter.secondary_opts else f"no {flag}"
        if not isinstance(value, list | tuple):
            return f"{flag} {shlex.quote(str(value))}"
        values = [str(item) for item in value]
        if parameter and parameter.multiple:
            return " ".join(f"{flag} {shlex.quote(item)}" for item in values)
        if parameter and parameter.nargs > 1:
            return f"{flag} {shlex.join(values)}"
        return f"{flag} {shlex.quote(','.join(values))}"


def _hide_loading_bars() -> None:
    """transformers takes over the Hub client's choice when it is imported, so a quick refusal need not import it."""
    if "transformers" in sys.modules:
        from transformers.utils.logging import disable_progress_bar
    else:
        from huggingface_hub.utils import disable_progress_bars as disable_progress_bar
    disable_progress_bar()
