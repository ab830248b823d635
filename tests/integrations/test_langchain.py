import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_tests.integration_tests.cache import AsyncCacheTestSuite, SyncCacheTestSuite

from paradetect import InputError
from paradetect.integrations.langchain import FILE_NAME, VerifiedCache

ASKED, REWORDED = "What is the capital of Peru?", "What's Peru's capital?"


@pytest.fixture
def cache(tmp_path):
    return VerifiedCache(tmp_path)


class TestSync(SyncCacheTestSuite):
    @pytest.fixture
    def cache(self, tmp_path):
        return VerifiedCache(tmp_path)


@pytest.mark.parametrize("name", [name for name in vars(AsyncCacheTestSuite) if name.startswith("test_")])
def test_the_async_suite(name, cache):
    suite = type("Suite", (AsyncCacheTestSuite,), {"cache": None})()
    with ThreadPoolExecutor(1) as pool:  # a browser's test may have left a loop running in this thread
        pool.submit(asyncio.run, getattr(suite, name)(cache)).result()


def model(cache, **settings):
    return FakeListChatModel(responses=["first", "second", "third"], cache=cache, **settings)


def test_a_rewording_gets_the_kept_reply_also_after_a_restart(cache, tmp_path):
    assert model(cache).invoke(ASKED).content == "first"
    restarted = model(VerifiedCache(tmp_path), i=1)
    assert [restarted.invoke(prompt).content for prompt in (REWORDED, "What is the capital of Chile?")] == [
        "first",
        "second",
    ]
    cache.clear()
    assert restarted.invoke(REWORDED).content == "third"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([("system", "Be brief.")], [("system", "Please be brief.")]),
        ([("human", "Hi"), ("ai", "Hello")], [("human", "Hi"), ("ai", "Hello!")]),
        ([], [("system", "Be brief.")]),
    ],
)
def test_two_system_prompts_or_histories_are_never_mixed(cache, first, second):
    chat = model(cache)
    replies = [
        chat.invoke([*before, ("human", prompt)]).content
        for before, prompt in ((first, ASKED), (second, ASKED), (first, REWORDED))
    ]
    assert replies == ["first", "second", "first"]


def test_two_models_are_never_mixed(cache):
    model(cache).invoke(ASKED)
    assert FakeListChatModel(responses=["other"], cache=cache).invoke(ASKED).content == "other"


def test_a_damaged_file_is_named_and_kept(tmp_path):
    (tmp_path / FILE_NAME).write_text("no database " * 20)
    with pytest.raises(InputError, match=FILE_NAME):
        VerifiedCache(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("no database")
