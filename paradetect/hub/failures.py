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
        elif (answer := _answer(error)) is not None and _is_busy(answer):
            message = f"Cannot download {name}, and it is not cached. {_busy_line(answer)}"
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
    except InputError:
        raise
    except Exception as error:  # the transfer of a large file raises built-in kinds, from Python or from Rust
        raise InputError(_why_not_uploaded(repo_id, error)) from error


def _why_not_uploaded(repo_id: str, error: Exception) -> str:
    answer = _answer(error)
    if answer is None:
        if any(map(_is_offline, _causes(error))):
            return f"Cannot reach the Hub to upload {repo_id}: check the network and HF_HUB_OFFLINE."
        return f"The upload to {repo_id} failed: {_one_line(error)} Repeat the command to try again."
    if _is_busy(answer):
        return f"Cannot upload {repo_id}. {_busy_line(answer)}"
    status, reason = answer.response.status_code, _one_line(answer.server_message or answer)
    if answer.response.url.path.endswith("/validate-yaml"):
        return f"The Hub does not accept the card for {repo_id}. {_one_line(error)} Mend the top of that file."
    if status == 403 and "storage" in reason.lower():
        return f"The Hub has no room for {repo_id}: {reason} Free some storage there, or use another account."
    explanations = {
        401: "The Hub did not accept your token: run `hf auth login` with a token that may write.",
        402: f"The Hub wants a paid plan for {repo_id} (HTTP 402). A Gradio Space on basic CPU needs one: "
        f"upgrade the account, or try {option('hardware', 'zerogpu')}, which free accounts may use.",
        403: f"You have no permission to write to {repo_id}: use your own namespace, and a token that may write. "
        f"The Hub says: {reason}",
        404: f"The Hub has no such repo, owner or branch as {repo_id}: check the name.",
    }
    return explanations.get(status, f"The Hub refused the upload to {repo_id}: {reason}")


def _answer(error: BaseException) -> errors.HfHubHTTPError | None:
    """The Hub's own answer, which the client often wraps in an error of another kind."""
    return next((cause for cause in _causes(error) if isinstance(cause, errors.HfHubHTTPError)), None)


def _is_busy(answer: errors.HfHubHTTPError) -> bool:
    return answer.response.status_code == 429 or answer.response.status_code >= 500


def _busy_line(answer: errors.HfHubHTTPError) -> str:
    return f"The Hub is busy or down (HTTP {answer.response.status_code}): try again in a few minutes."


def _one_line(said: object) -> str:
    return " ".join(str(said).split()).removesuffix(".") + "."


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
