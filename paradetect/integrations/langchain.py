"""A cache for LangChain that answers a reworded prompt, and no other, with a kept reply."""

import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..defaults import CACHE_THRESHOLD
from ..errors import InputError
from ..extras import require
from ..matching.matcher import Matcher
from ..pipeline.inputs import MAX_CHARACTERS, check_threshold

require("langchain_core", "langchain")
from langchain_core.caches import BaseCache  # noqa: E402
from langchain_core.messages import message_to_dict, messages_from_dict  # noqa: E402
from langchain_core.outputs import ChatGeneration, Generation  # noqa: E402

FILE_NAME, FORMAT_VERSION = "replies.sqlite", 1
_CONTEXTS_IN_MEMORY = 64
_COLUMNS = "id INTEGER PRIMARY KEY AUTOINCREMENT, context TEXT, question TEXT, reply TEXT, UNIQUE (context, question)"


class VerifiedCache(BaseCache):
    """Only the user's last message may be reworded. The model, its settings and all other messages must be equal.

    Args:
        folder: Where the prompts and the replies are kept. Several processes may share it.
        threshold: The lowest score at which a prompt gets another's reply.
        **settings: Further arguments of `Matcher`, such as `model` and `device`.
    """

    def __init__(self, folder: str | os.PathLike[str], *, threshold: float = CACHE_THRESHOLD, **settings: Any) -> None:
        self._path, self._lock = Path(folder).expanduser() / FILE_NAME, threading.Lock()
        usual: dict[str, Any] = {"both_ways": True, "strip_mail": False, "cache": False, "on_notice": lambda _: None}
        settings = usual | settings | {"threshold": check_threshold(threshold)}
        self._matcher = lru_cache(_CONTEXTS_IN_MEMORY)(lambda context: Matcher(**settings))
        with self._database() as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
                raise InputError(
                    f"{self._path} is in format {version}, which is newer than this release: upgrade paradetect."
                )
            database.execute(f"CREATE TABLE IF NOT EXISTS replies ({_COLUMNS})")
            database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def lookup(self, prompt: str, llm_string: str) -> Sequence[Generation] | None:
        context, question = _parts(prompt, llm_string)
        with self._database() as database:
            query = "SELECT reply FROM replies WHERE context = ? AND question = ?"
            found = database.execute(query, [context, json.dumps(question)]).fetchone()
            if found is None and (number := self._reworded(database, context, question)) is not None:
                found = database.execute("SELECT reply FROM replies WHERE id = ?", [number]).fetchone()
        return found and list(map(_generation, json.loads(found[0])))

    def update(self, prompt: str, llm_string: str, return_val: Sequence[Generation]) -> None:
        context, question = _parts(prompt, llm_string)
        reply = json.dumps(list(map(_plain, return_val)), default=_as_json)
        with self._database() as database:
            insert = "INSERT INTO replies (context, question, reply) VALUES (?, ?, ?)"
            database.execute(
                f"{insert} ON CONFLICT DO UPDATE SET reply = excluded.reply", [context, json.dumps(question), reply]
            )

    def clear(self, **kwargs: Any) -> None:
        with self._database() as database:
            database.execute("DELETE FROM replies")
        self._matcher.cache_clear()

    def _reworded(self, database: sqlite3.Connection, context: str, question: str) -> int | None:
        numbers = [number for (number,) in database.execute("SELECT id FROM replies WHERE context = ?", [context])]
        if not numbers or not _can_be_reworded(question):
            return None
        with self._lock:
            matcher = self._matcher(context)
            # One at a time, since among many a prompt's own number would be taken for the list's numbering.
            for number in (number for number in numbers if number not in matcher):
                kept = database.execute("SELECT question FROM replies WHERE id = ?", [number]).fetchone()
                with suppress(InputError):  # a prompt with no words is found only as it stands
                    matcher.add({number: json.loads(kept[0])} if kept else {})
        best = matcher.rank(question, 1, warn=False)
        return int(best[0].id) if best and best[0].score >= matcher.threshold else None

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                yield database
        except (OSError, sqlite3.DatabaseError) as error:
            raise InputError(
                f"Cannot use {self._path} ({error}): choose a writable folder, or delete a damaged file."
            ) from error


def _parts(prompt: str, llm_string: str) -> tuple[str, str]:
    """A digest of all that must be equal, and the question. A chat model's prompt is its messages as JSON."""
    context: Any = None
    question = prompt
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        messages = json.loads(prompt)
        last = messages[-1]["kwargs"]
        is_a_question = last["type"] == "human" and isinstance(last["content"], str)
        context, question = messages, last.pop("content") if is_a_question else ""
    return hashlib.sha256(json.dumps([llm_string, context]).encode()).hexdigest(), question


def _can_be_reworded(question: str) -> bool:
    return 0 < len(question.strip()) <= MAX_CHARACTERS


def _plain(generation: Generation) -> dict[str, Any]:
    message = message_to_dict(generation.message) if isinstance(generation, ChatGeneration) else None
    return {"text": generation.text, "info": generation.generation_info, "message": message}


def _generation(plain: dict[str, Any]) -> Generation:
    if plain["message"] is None:
        return Generation(text=plain["text"], generation_info=plain["info"])
    return ChatGeneration(message=messages_from_dict([plain["message"]])[0], generation_info=plain["info"])


def _as_json(value: Any) -> Any:
    """Of what a provider adds to a reply, such as its parsed output."""
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)
