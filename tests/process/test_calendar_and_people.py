"""`pattern calendar` and `pattern people`, as real processes, with and without a daemon."""

import json
from datetime import UTC, datetime, timedelta

from icalendar import Calendar


def out(pattern, *args):
    done = pattern.run(*map(str, args))
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_calendar_is_followed_shown_prepared_for_exported_and_dropped(pattern, tmp_path):
    file, start = tmp_path / "work.ics", datetime.now(UTC) + timedelta(days=2)
    file.write_text("<html>Sign in</html>")
    assert "isn't added" in pattern.refusal("calendar", "add", "work", str(file))
    file.write_text(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nSUMMARY:Call with Noor\n"
        f"DTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT30M\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    assert "1 event" in out(pattern, "calendar", "add", "work", file)
    [event] = json.loads(out(pattern, "calendar", "show", "--json"))["events"]
    assert event["title"] == "Call with Noor"

    pattern.start_daemon()
    pattern.say("i need to send Noor the plan")
    assert "send Noor the plan" in out(pattern, "calendar", "prep")
    file.unlink()
    assert "using its copy" in out(pattern, "calendar", "list", "--refresh")
    out(pattern, "calendar", "event", "dinner with Jo in 5 days at 7pm")
    [entry] = Calendar.from_ical(out(pattern, "calendar", "export")).events
    assert entry["SUMMARY"] == "dinner with Jo" and len(entry.walk("VALARM")) == 2
    out(pattern, "calendar", "remove", "work")
    assert "Call with Noor" not in out(pattern, "calendar", "show")


def test_contacts_are_imported_once_and_shown(pattern, tmp_path):
    file = tmp_path / "contacts.vcf"
    card = "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Zoë Voss\r\nBDAY:1990-07-09\r\nEND:VCARD\r\n"
    file.write_bytes(card.encode("utf-16"))
    out(pattern, "people", "import", file)
    pattern.start_daemon()
    out(pattern, "people", "import", file)
    out(pattern, "people", "date", "Zoë", "3 May", "--what", "anniversary")
    [zoe] = json.loads(out(pattern, "people", "list", "--json"))["people"]
    assert zoe["name"] == "Zoë Voss"
    dates = json.loads(out(pattern, "people", "dates", "--json"))["dates"]
    assert {d["what"]: d["month"] for d in dates} == {"birthday": 7, "anniversary": 5}
    assert "9 Jul" in out(pattern, "people", "show", "Zoë")
    assert "social plan" in out(pattern, "people", "battery").lower()
    assert "nothing on" in pattern.refusal("people", "show", "Nobody")
