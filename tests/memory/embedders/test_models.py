"""The default model: where it comes from, and that sentence-transformers agrees with it."""

import math
import os
import shutil
import subprocess
import sys

import pytest

from memory.embedders import EmbedderChoice, EmbedderUnavailable, embedder_for, minilm

TEXTS = [
    "my passport is in the top drawer",
    "Where did I leave the car?",
    "Café at 3, bring £20 🎂",
    "The landlord said that the lease ends in June. " * 60,
]


@pytest.fixture
async def default():
    embedder = embedder_for(EmbedderChoice())
    await embedder.prepare(download=True)
    return embedder


async def test_a_vector_does_not_depend_on_the_rest_of_its_batch(default):
    together = await default.embed(TEXTS)
    assert len(together[0]) == 384 and together[:1] == await default.embed(TEXTS[:1])


async def test_a_folder_with_the_same_model_needs_no_embedding_again(default, tmp_path):
    for name in (minilm.TOKENIZER, minilm.WEIGHTS):
        shutil.copy(minilm.cache_folder() / name, tmp_path)
    own = minilm.MiniLm(str(tmp_path))
    assert await own.prepare(download=False) == await default.prepare(download=False)
    assert await own.embed(TEXTS[:1]) == await default.embed(TEXTS[:1])


async def test_the_runtime_under_it_sends_no_telemetry(default, tmp_path, provider):
    # It uploads only after a while, but makes a device id and a queue in the home at once.
    proxies = dict.fromkeys(["http_proxy", "https_proxy"], provider.url)
    embed = f"import {minilm.__name__} as m; m.MiniLm({str(minilm.cache_folder())!r}).embed_one('')"
    variables = {"HOME": str(tmp_path / "home"), **proxies}
    (tmp_path / "home").mkdir()
    subprocess.run([sys.executable, "-B", "-c", embed], env=variables, check=True)
    assert list((tmp_path / "home").rglob("*")) == []


async def test_a_command_with_no_daemon_downloads_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(minilm, "cache_folder", lambda: tmp_path)
    with pytest.raises(EmbedderUnavailable, match="downloads only"):
        await minilm.MiniLm().prepare(download=False)


@pytest.mark.parametrize(("files", "reason"), [([], "doesn't hold"), (["model.onnx"], "damaged")])
async def test_a_bad_folder_is_named_and_words_still_work(new_person, tmp_path, files, reason):
    for name in (minilm.TOKENIZER, *files):
        (tmp_path / name).write_text("half a download")
    person = await new_person(embedder="default", embedder_model=str(tmp_path))
    await person.says("note: the key is under the pot")
    reply = await person.says("where's my key")
    assert "under the pot" in reply.text and reason in reply.text


@pytest.mark.skipif(
    not os.environ.get("TEST_SENTENCE_TRANSFORMERS"), reason="needs torch; .ci/run runs it"
)
async def test_sentence_transformers_agrees_with_the_default(default, new_person):
    other = embedder_for(EmbedderChoice("sentence-transformers"))
    await other.prepare(download=True)
    for one, two in zip(await default.embed(TEXTS), await other.embed(TEXTS), strict=True):
        product = sum(a * b for a, b in zip(one, two, strict=True))
        assert product / math.hypot(*one) / math.hypot(*two) > 0.97
    person = await new_person(embedder="sentence-transformers")
    await person.says("note: penicillin gives me a rash")
    assert (await person.calls("search", query="drug allergy"))["hits"]
