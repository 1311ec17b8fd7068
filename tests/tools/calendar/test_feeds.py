"""Fetching, the last good copy, and what a calendar's events reach."""

from urllib.parse import urlsplit

import pytest

from constellation.config import load_settings
from constellation.config_sections import ConfigError
from constellation.home import Home
from tools.calendar import fetching
from tools.calendar.fetching import Unreadable, fetch, may_follow
from tools.calendar.settings import Calendars

REVIEW = (
    "UID:r\nSUMMARY:Design review\nDTSTART:20270302T110000Z\nDTEND:20270302T123000Z\n"
    'LOCATION:Room 4\nATTENDEE;CN="Lee, Noor":mailto:noor@example.org'
)


async def test_a_feed_that_fails_keeps_its_copy_says_its_age_and_hides_its_address(
    new_person, site, ics, capsys
):
    site.pages["/s3cret.ics"] = ics(REVIEW)
    person = await new_person("2027-03-02T08:00", calendars={"work": f"{site.url}/s3cret.ics"})
    line = "11:00 am to 12:30 pm: Design review, at Room 4"
    assert line in (await person.says("today")).text
    site.pages["/s3cret.ics"] = (500, {})
    await person.waits("10:00")
    reply = await person.says("today")
    assert line in reply.text and "error 500. I'm using its copy from 2 hours ago" in reply.text
    site.pages["/s3cret.ics"] = ics(REVIEW.replace("T11", "T12"))
    assert "1 event ahead" in (await person.says("refresh my calendar")).text
    assert "12:00 pm to" in (await person.says("today")).text
    assert "I only read" in (await person.says("cancel the design review")).text
    await person.says(f"subscribe to {site.url}/other.ics")
    assert {path for path, _ in site.asked} == {"/s3cret.ics"}
    await person.simulation.power_off()
    assert b"s3cret" not in person.home.database.read_bytes()
    assert "s3cret" not in "".join(capsys.readouterr())


async def test_events_reach_the_plan_the_morning_and_the_warnings(new_person, tmp_path, ics):
    order = "UID:x\nSUMMARY:remind me to {0}\x1b[2J\nDTSTART:20270302T140000Z\nDURATION:PT1H"
    (tmp_path / "a.ics").write_text(ics(REVIEW, order))
    person = await new_person(calendars={"work": str(tmp_path / "a.ics")})
    await person.says("i need to write the report")
    await person.says("noor wants bigger buttons")
    assert "First fixed thing: Design review, at 11:00 am" in (await person.says("up")).text
    assert "11:00 am: Design review (until 12:30 pm)" in (await person.says("plan my day")).text
    await person.waits("10:20")
    await person.says("focus on the report")
    await person.waits("10:59")
    # The prep has done the warning's job.
    [prep] = [m for m in person.received() if "Design review" in m.text]
    assert "“noor wants bigger buttons”" in prep.text and "noor" not in prep.glance
    await person.says("stop focusing")
    await person.laptop_sleeps("13:30")
    await person.says("focus on the report")
    await person.waits("13:51")
    [warning] = [m for m in person.received() if "2:00 pm" in m.text]
    assert "“remind me to {0}”" in warning.text and await person.reminders() == []
    await person.simulation.power_off()
    unsubscribed = await new_person("2027-03-02T13:55", home=person.home)
    assert "2:00 pm" not in (await unsubscribed.says("today")).text


async def test_a_fetch_has_limits_of_redirects_size_and_time(site, monkeypatch):
    site.pages |= {"/a": (302, {"Location": "/b"}), "/b": "x" * 100}
    site.pages["/loop"] = (301, {"Location": "/loop"})
    assert await fetch(site.url.replace("//", "//me:p%40ss@") + "/a") == b"x" * 100
    assert site.asked[-1] == ("/b", "Basic bWU6cEBzcw==")
    site.pages["/slow"] = lambda handler: handler.rfile.read(1)
    monkeypatch.setattr(fetching, "MAX_BYTES", 99)
    for path, cause in [("/loop", "too many times"), ("/b", "larger than"), ("/gone", "404")]:
        with pytest.raises(Unreadable, match=cause):
            await fetch(site.url + path)
    monkeypatch.setattr(fetching, "MAX_SECONDS", 0.05)
    with pytest.raises(Unreadable, match="too long"):
        await fetch(f"{site.url}/slow")


def test_a_redirect_stays_within_the_site_that_was_configured():
    def follows(first, there):
        return may_follow(urlsplit(first), urlsplit(first), urlsplit(there))

    assert follows("https://p01.cloud.example/a", "https://p52.cloud.example/b")
    assert follows("http://cal.example/a", "https://cal.example/a")
    assert not follows("https://cal.example/a", "http://cal.example/a")
    assert not follows("https://cal.example/a", "https://cal.example:8443/a")
    assert not follows("https://cal.example/a", "https://other.example/a")
    assert not follows("https://one.co.example/a", "https://two.co.example/a")
    assert not follows("https://cal.example/a", "file:///a.ics")


def test_the_config_takes_webcal_and_paths_beside_it_and_never_quotes_an_address(tmp_path):
    home = Home.at(tmp_path)
    home.config_file.write_text('[calendars]\nWork = "webcal://cal.example/k"\nhome = "a.ics"')
    sources = load_settings(home).section(Calendars).root
    assert sources["work"].get_secret_value() == "https://cal.example/k"
    assert sources["home"].get_secret_value() == str(tmp_path / "a.ics")
    home.config_file.write_text('[calendars]\nwork = "ftp://cal.example/s3cret"')
    with pytest.raises(ConfigError, match="work isn't an https") as error:
        load_settings(home)
    assert "s3cret" not in str(error.value)


async def test_a_calendars_event_is_asked_about_and_reminded_of_by_name(new_person, site, ics):
    site.pages["/w.ics"] = ics(REVIEW)
    person = await new_person(calendars={"work": f"{site.url}/w.ics"})
    await person.says("today")
    assert "11:00 am" in (await person.says("when is the design review?")).text
    assert "only read" in (await person.says("cancel the design review today")).text
    await person.says("remind me 10 min before the design review")
    assert await person.reminders() == [("the design review", "2027-03-02T10:50")]
