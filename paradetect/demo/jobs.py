"""How every tab does its job: the one way in which uploads are kept, and results and mistakes are shown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import gradio as gr

from ..errors import InputError, options_worded
from ..files.tables.job import WatchedOutput
from . import views
from .controls import check_sliders
from .models import TITLES, Models
from .storage import Storage, is_example, result_name, without_folders
from .wording import as_control

# The value of each control that an event reads.
Values = dict[gr.Component, Any]


@dataclass
class Job:
    """One visitor's request. `job[control]` is that control's value."""

    values: Values
    scratch: Path
    _page: "Page"
    _progress: gr.Progress
    results: list[str] = field(default_factory=list)

    def __getitem__(self, control: gr.Component) -> Any:
        return self.values[control]

    def report(self, stage: str, done: int, total: int) -> None:
        self._progress((done, total), desc=stage)

    def model(self, control: gr.Radio) -> str:
        """The name of the chosen model, once it is loaded."""
        name = self[control]
        if name not in self._page.models.pipelines:
            self._progress(0, desc=f"Loading the model “{TITLES.get(name)}”, which can take minutes the first time")
        self._page.models.get(name)
        return name

    def result_path(self, name: str) -> Path:
        """Where to write a file that the visitor can download."""
        path = self._page.storage.new_path(name)
        self.results.append(str(path))
        return path

    def table_output(self, upload: str, ending: str) -> WatchedOutput:
        return WatchedOutput(self.result_path(result_name(upload, ending)))


@dataclass(frozen=True)
class Page:
    """What the tabs share."""

    models: Models
    storage: Storage

    def upload_box(self, name: str, label: str, **options: Any) -> gr.File:
        """A box whose files are kept for their visitor until they are taken out of it."""
        box = gr.File(label=label, elem_id=name, elem_classes="pd-upload", **options)

        def keep(files: str | list[str] | None, request: gr.Request) -> None:
            self.storage.keep(request.session_hash, name, _paths([files]))

        box.change(keep, box, api_visibility="private", show_progress="hidden", concurrency_limit=None)
        return box

    def offer_example(
        self, button: gr.Button, boxes: Sequence[gr.Component], example: Callable[[], Sequence[Any]], own_text: str = ""
    ) -> None:
        """The button fills the boxes with the example, unless the visitor has put something of their own there."""

        def fill(*values: Any) -> Any:
            files = _paths(value for box, value in zip(boxes, values, strict=True) if isinstance(box, gr.File))
            texts = [value for box, value in zip(boxes, values, strict=True) if not isinstance(box, gr.File)]
            if all(map(is_example, files)) and all(text in ("", None, own_text) for text in texts):
                return dict(zip(boxes, example(), strict=True))
            gr.Info("Your own input stays. Clear it first to see the example.")
            return gr.skip()

        button.click(fill, boxes, boxes, api_visibility="private")

    def answer(
        self,
        name: str,
        work: Callable[[Job], str],
        controls: Sequence[gr.Component],
        triggers: Sequence[Callable[..., Any]],
        is_quick: bool = False,
    ) -> Callable[..., None]:
        """Add the place for a tab's result, and fill it with the HTML that `work` gives.

        A result stays there only while `controls` have the values that it answers.

        Args:
            name: The id of the result's element, and the name of the event.
            work: Raises `InputError` for a visitor's mistake.
            controls: All that `work` reads.
            triggers: The events that start it.
            is_quick: Whether a trigger that comes while it runs starts it again, and is not ignored.

        Returns:
            A function that adds a further trigger, with options for its event.
        """
        result = gr.HTML(elem_id=name, elem_classes="pd-result", padding=False, min_height=90)
        # Gradio hands a set of inputs to JavaScript in this order.
        ordered = sorted(controls, key=lambda control: control._id)

        def run(values: Values, request: gr.Request, progress: gr.Progress = gr.Progress()) -> str:  # noqa: B008
            uploads = _paths(value for control, value in values.items() if isinstance(control, gr.File))
            with self.storage.scratch() as scratch, options_worded(as_control):
                job = Job(values, Path(scratch), self, progress)
                try:
                    self.storage.use(uploads)
                    check_sliders(values)
                    shown = work(job)
                except InputError as error:
                    shown = views.mistake(without_folders(str(error), [*uploads, *job.results]))
                finally:
                    self.storage.keep(request.session_hash, name, job.results, made_from=uploads)
            return f'<div class="pd">{shown}</div>'

        def in_page(listen: Callable[..., Any], function: str) -> None:
            script = f"(result, ...values) => paradetect.{function}('{name}', result, values)"
            listen(fn=None, inputs=[result, *ordered], outputs=result, js=script)

        def start_on(listen: Callable[..., Any], **options: Any) -> None:
            event = listen(
                fn=run,
                inputs=set(controls),
                outputs=result,
                js=f"(...values) => paradetect.ask('{name}', values)",
                trigger_mode="always_last" if is_quick else "once",
                concurrency_id=name,
                api_name=name,
                api_visibility="private",
                **options,
            )
            in_page(event.success, "ifCurrent")
            in_page(event.failure, "failed")

        start_on(lambda **options: gr.on(triggers, **options))
        in_page(lambda **options: gr.on([control.change for control in controls], **options), "ifCurrent")
        return start_on


def _paths(values: Iterable[str | list[str] | None]) -> list[str]:
    """The files in some upload boxes."""
    return [str(path) for value in values for path in ([value] if isinstance(value, str) else value or ())]
