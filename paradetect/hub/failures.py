"""Turn the many ways in which loading or uploading fails into one clear line."""

from collections.abc import Iterator
from contextlib import contextmanager

from huggingface_hub import errors
from safetensors import SafetensorError

from ..errors import InputError, option


@contextmanager
def explained_hub_errors(name: str, offline_cure: str = "give a local folder") -> Iterator[None]:
    """Around the loading of `name`, a Hub repo or a folder."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # the loaders raise all kinds, down to a bare Exception from Rust
        causes = list(_causes(error))
        if any(isinstance(cause, errors.GatedRepoError) for cause in causes):
            message = f"{name} is gated: accept its terms on the Hub, then run `hf auth login`."
        elif any(isinstance(cause, errors.RepositoryNotFoundError | errors.HFValidationError) for cause in causes):
            message = f"{name} is no folder, and no Hub repo that you can read: check the name, or `hf auth login`."
        elif any(map(_is_offline, causes)):
            message = f"Cannot download {name}, and it is not cached: connect to the network once, or {offline_cure}."
        elif any(isinstance(cause, SafetensorError) for cause in causes):
            message = f"The weights of {name} are cut short or damaged: download or save them again."
        else:
            message = f"Cannot load {name}: {_first_line(error)}"
        raise InputError(message) from error


@contextmanager
def explained_upload_errors(repo_id: str) -> Iterator[None]:
    try:
        yield
    except errors.HFValidationError as error:
        raise InputError(f"{repo_id!r} is not a valid repo id: write it as USER/NAME.") from error
    except errors.HfHubHTTPError as error:
        explanations = {
            401: "The Hub did not accept your token: run `hf auth login` with a token that may write.",
            402: f"The Hub wants a paid plan for {repo_id} (HTTP 402). A Gradio Space on basic CPU needs one: "
            f"upgrade the account, or try {option('hardware', 'zerogpu')}, which free accounts may use.",
            403: f"You have no permission to write to {repo_id}: use your own namespace, and a token that may write.",
            404: f"The Hub has no such repo, owner or branch as {repo_id}: check the name.",
        }
        fallback = f"The Hub refused the upload to {repo_id}: {error.server_message or _first_line(error)}"
        raise InputError(explanations.get(error.response.status_code, fallback)) from error
    except Exception as error:
        if not any(map(_is_offline, _causes(error))):
            raise
        raise InputError(f"Cannot reach the Hub to upload {repo_id}: check the network and HF_HUB_OFFLINE.") from error


def _is_offline(error: BaseException) -> bool:
    # By name, because the Hub's client has changed its HTTP library more than once.
    is_transport = any(kind.__name__ == "TransportError" for kind in type(error).__mro__)
    return is_transport or isinstance(error, errors.LocalEntryNotFoundError | ConnectionError)


def _first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
