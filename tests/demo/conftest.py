"""One server for all the demo's tests. Small models stand in for the three that a visitor chooses from."""

import time

import pytest

from paradetect import ParaphraseDetectionPipeline
from paradetect.demo.app import launch
from paradetect.demo.models import Models
from paradetect.pipeline.classifiers import LANGUAGE_KEY
from tests import tiny

MARKUP = '<b id="injected">bold</b> & **stars** ${1+1} {{x}}'


def eventually(is_true, seconds=30):
    """For what the server does after it has answered."""
    deadline = time.monotonic() + seconds
    while not is_true() and time.monotonic() < deadline:
        time.sleep(0.05)
    return is_true()


@pytest.fixture(scope="package")
def models(ensemble):
    strict, multilingual = tiny.entailment_model(), tiny.entailment_model()
    setattr(strict[0].config, LANGUAGE_KEY, "en")
    pipelines = {
        "default": ensemble,
        "ensemble": ensemble,
        "strict": ParaphraseDetectionPipeline(*strict, backend="fp32"),
        "multilingual": ParaphraseDetectionPipeline(*multilingual, backend="fp32"),
    }
    return Models("default", pipelines)


@pytest.fixture(scope="package")
def server_files(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="package")
def app(models, server_files):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADIO_TEMP_DIR", str(server_files))
        # A closed client is noticed at its next heartbeat.
        patch.setenv("GRADIO_HEARTBEAT_INTERVAL", "1")
        served = launch(models, server_name="127.0.0.1", prevent_thread_lock=True, quiet=True)
        yield served
        served.close()
