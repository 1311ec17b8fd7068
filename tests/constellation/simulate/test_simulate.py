"""`pattern simulate`, as a script outside the project drives it."""

import json

import pytest
from click.testing import CliRunner

from constellation.cli import pattern

NEW = {"at": "2027-03-02T09:00", "new": {"zone": "America/New_York", "locale": "en_US"}}


def run(script, *flags):
    if isinstance(script, list):
        script = "\n".join(map(json.dumps, script))
    return CliRunner().invoke(pattern, ["simulate", "-", *flags], input=script)


def play(steps, *flags):
    result = run(steps, "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_message_has_its_line_time_kind_and_receipts():
    reply, reminder = play(
        [NEW, {"at": "2027-03-02T09:00", "say": "remind me at 3 to eat"}, {"at": "2027-03-03"}]
    )
    assert (reply["line"], reply["kind"], reply["intents"]) == (2, "reply", ["reminder.add"])
    assert reply["actions"][0]["result"]["due"] == "2027-03-02T15:00:00-05:00"
    assert (reminder["line"], reminder["at"]) == (3, "2027-03-02T15:00:00-05:00")
    assert (reminder["kind"], reminder["agent"]) == ("reminder", "flux")


def test_a_failed_call_is_reported_and_the_script_goes_on():
    at = NEW["at"]
    unknown, wrong, day, instant, nothing = play(
        [
            NEW,
            {"at": at, "call": "task.lst"},
            {"at": at, "call": "time.resolve", "args": {"words": "x"}},
            {"at": at, "call": "time.resolve", "args": {"text": "see you on 4/5"}},
            {"at": at, "call": "time.resolve", "args": {"text": "back in 2 hours"}},
            {"at": at, "call": "time.resolve", "args": {"text": "no time here"}},
        ]
    )
    assert "Did you mean task.list?" in unknown["error"] and "words" in wrong["error"]
    assert [each["result"]["at"] for each in (day, instant, nothing)] == [
        "2027-04-05",
        "2027-03-02T11:00:00-05:00",
        None,
    ]


def test_what_is_said_while_the_power_is_off_is_read_against_its_own_time():
    reply, late = play(
        [
            NEW,
            {"at": "2027-03-02T09:00", "power": "off"},
            {"at": "2027-03-02T10:00", "say": "remind me in 30 minutes to stir"},
            {"at": "2027-03-02T12:00", "power": "on"},
        ]
    )
    assert "10:30 am" in reply["text"] and "late" in late["text"] and late["line"] == 4


def test_new_starts_over_and_may_go_back_in_time():
    earlier = "2020-01-01T00:30"
    _, listed, resolved = play(
        [
            NEW,
            {"at": NEW["at"], "say": "add buy soap"},
            {"at": earlier, "new": {"zone": "Asia/Tokyo", "day_starts": "00:00"}},
            {"at": earlier, "call": "task.list"},
            {"at": earlier, "call": "time.resolve", "args": {"text": "tomorrow"}},
        ]
    )
    assert listed["result"] == {"tasks": []} and listed["at"].endswith("+09:00")
    assert resolved["result"] == {"at": "2020-01-02"}


def test_a_named_home_keeps_its_person_and_new_never_destroys_one(tmp_path):
    home = ["--home", str(tmp_path)]
    play([NEW, {"at": NEW["at"], "say": "remind me at 3 to eat"}], *home)
    [reminder] = play([{"at": "2027-03-02T14:00"}, {"at": "2027-03-02T16:00"}], *home)
    assert reminder["at"] == "2027-03-02T15:00:00-05:00"
    assert "backups" in run([NEW], *home).stderr
    assert len(list((tmp_path / "backups").glob("*.db"))) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_may_be_saved_as_windows_saves_it(encoding):
    text = f'{json.dumps(NEW)}\r\n\r\n{{"AT": "2027-03-02 09:00", "Say": "add buy café"}}\r\n'
    [reply] = play(text.encode(encoding))
    assert reply["line"] == 3 and "buy café" in reply["text"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "isn't JSON"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"say": "hi"}', "'at' is missing"),
        ('{"at": "2027-02-30T09:00"}', "ISO 8601"),
        ('{"at": "2027-03-01T09:00"}', "goes back"),
        ('{"at": "2027-03-03", "sya": "hi"}', "'sya' isn't a known key"),
        ('{"at": "2027-03-03", "say": "hi", "power": "off"}', "at most one"),
        ('{"at": "2027-03-03", "new": {"zone": "Mars/Olympus"}}', "zone"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named_with_its_cause(line, cause):
    result = run(f"{json.dumps(NEW)}\n{line}")
    assert result.exit_code == 1 and result.stderr.startswith("Line 2 ")
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_the_example_day_plays_and_everything_in_it_is_understood():
    result = CliRunner().invoke(pattern, ["simulate"])
    assert result.exit_code == 0 and "reaching you late" in result.stdout
    assert "nothing is set" not in result.stdout and "can't" not in result.stdout
    assert "Confirmed" in result.stdout and "From your patterns" in result.stdout
