from datetime import timedelta

import pytest

from constellation.config import ConfigError, load_settings
from constellation.home import Home
from tools.jobs import JOBS, Job
from tools.sections import SECTIONS, Section


async def test_a_job_runs_when_it_is_due_and_a_failed_one_rests_longer_each_time(
    person, monkeypatch
):
    start, runs = person.simulation.clock.now(), []

    async def work(shop):
        runs.append(await shop.run(lambda ctx: ctx.now) - start)
        if len(runs) < 3:
            raise OSError

    due = start + timedelta(minutes=10)
    monkeypatch.setitem(JOBS, "trial", Job(lambda _: due if len(runs) < 3 else None, work))
    await person.waits(hours=1)
    assert runs == [timedelta(minutes=minutes) for minutes in (10, 11, 13)]


async def test_slow_work_is_done_once_and_the_writes_before_it_are_dropped(person):
    done = []

    async def fetch(_shop):
        done.append("fetched")
        return "page"

    def work(ctx):
        ctx.floor.told.append("first")
        return ctx.slowly("page", fetch), ctx.floor.told.count("first")

    assert await person.runtime.transactions.run(work) == ("page", 1)
    assert done == ["fetched"]


class Garden(Section):
    bed_count: int = 1


def load(tmp_path, monkeypatch, text):
    monkeypatch.setitem(SECTIONS, "garden", Garden)
    (tmp_path / "config.toml").write_text(text)
    return load_settings(Home.at(tmp_path))


def test_a_section_is_read_in_any_spelling_and_has_defaults(tmp_path, monkeypatch):
    assert load(tmp_path, monkeypatch, "[Garden]\nBed-Count = 4").section(Garden).bed_count == 4
    assert load(tmp_path, monkeypatch, "").section(Garden).bed_count == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[gardn]", r"did you mean \[garden\]"),
        ("[garden]\nzone = 'UTC'", "move it above the first section"),
        ("[garden]\nbed_count = 'lots'", r"bed_count under \[garden\]"),
    ],
)
def test_a_mistake_in_a_section_is_named(tmp_path, monkeypatch, text, cause):
    with pytest.raises(ConfigError, match=cause):
        load(tmp_path, monkeypatch, text)
