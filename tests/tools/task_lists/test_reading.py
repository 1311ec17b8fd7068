"""Lists as people and their programs really save them."""

import zipfile
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from memory.errors import PatternError
from tools.task_lists import files
from tools.task_lists.preparing import Preparation
from tools.when import Frame

FRAME = Frame(datetime(2027, 3, 2, 9, tzinfo=UTC), ZoneInfo("Europe/London"), day_first=True)
SHEET = 'Task,Due date,Done\n"Café bill, March",2027-03-05,no\nMilk,,yes\nPassport,,\n'
TODOIST = """\
TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DEADLINE
meta,view_style=list,,,,,,,,,
,,,,,,,,,,
task,* Loft @home,"Boxes first,
then lamps",2,1,Ana (7),,,,Europe/London,
note,Borrow a ladder,,,,Ana (7),,2026-11-25T13:10:31.530000Z,,,
task,Get quotes,,4,2,Ana (7),,Feb 26,en,Europe/London,
section,Garden,,,,,,,,,
task,Get quotes,,4,1,Ana (7),,every! friday at 4pm,en,Europe/London,
task,[Tax](https://tax.example),,1,1,Ana (7),,Apr 20 2027 9:00 AM,en,America/Denver,2027-04-30
"""


@pytest.fixture
def prepared(tmp_path):
    def prepare(text, name="list.csv", encoding="utf-8", day_first=None, is_lenient=False):
        if text is not None:
            (tmp_path / name).write_bytes(text.encode(encoding))
        tasks = [task for task in files.read(tmp_path / name) if task.is_open]
        ready = Preparation(tasks, FRAME, day_first=day_first, is_lenient=is_lenient)
        for task in tasks:
            ready.take(task)
        return ready

    return prepare


def seen(ready):
    assert ready.faults == []
    return [f"{item.title} {item.due_on or ''}".strip() for item in ready.items]


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        (SHEET, "a.csv", "utf-8-sig"),
        (SHEET.replace("\n", "\r\n"), "a.CSV", "cp1252"),
        ("Task\tDue\nCafé bill, March\t5 March 2027\nPassport\n", "Book1.txt", "utf-16"),
        (
            "sep=;\nTasks\n;\n ;TITLE;due_date\n;Café bill, March;5.3.27\n;Passport;-",
            "a.csv",
            "utf-8",
        ),
        (f"```csv\n{SHEET},,FALSE\nTotal:,3\nTask,Due date,Done\n```\n", "a.csv", "utf-8"),
        ('Name , Deadline\n"Café bill, March" , 46451\nPassport , N/A', "a.csv", "utf-8"),
        ("Task\nCafé bill, March (due 5 March)\nPassport", "a.csv", "utf-8"),
        ("(A) 2027-01-01 Café bill, March due:2027-03-05\nx Milk\n\nPassport", "todo.txt", "utf-8"),
        ("- [ ] Café bill, March 📅 2027-03-05\r- [X] Milk\r* [] Passport\r- [ ]", "a.md", "utf-8"),
        ("☐ Café bill, March by Friday\n☑ Milk\n1. [/] **Passport**\n- remark", "a.txt", "utf-8"),
        ("# Jobs\n- Café bill, March @due(2027-03-05)\n- ~~Milk~~\n+ Passport", "a.md", "utf-8"),
        ("Jobs\n\t◦\tCafé bill, March by Friday\n\t✓\tMilk\n\t◦\tPassport", "a.txt", "utf-8"),
        ("Café bill, March by Friday\n✅ Milk\nPassport", "a.txt", "utf-8"),
        (
            "* Jobs\n** TODO Café bill, March\nDEADLINE: <2027-03-05 Fri>\n** DONE Milk\n"
            "** NEXT Passport",
            "a.org",
            "utf-8",
        ),
        (
            'Name,Due,Repeat\n"Café bill, March","March 1, 2027 → March 5, 2027",No\nPassport',
            "a.csv",
            "utf-8",
        ),
    ],
)
def test_one_list_in_many_forms(prepared, text, name, encoding):
    assert seen(prepared(text, name, encoding)) == ["Café bill, March 2027-03-05", "Passport"]


def test_a_spreadsheets_serial_date_keeps_its_time(prepared):
    serial, written = (
        prepared(f"Task;Due\nDentist;{due}").items for due in ("46451,625", "2027-03-05 15:00")
    )
    assert serial == written != prepared("Task;Due\nDentist;46451").items


def test_a_line_that_is_not_taken_is_known(tmp_path):
    (path := tmp_path / "a.txt").write_text("☐ keys\n  the blue ones\nring nan\nSHOP:\n---\n• eggs")
    assert [task.title for task in files.read(path) if task.is_remark] == ["ring nan", "• eggs"]


def test_a_sheet_with_calendar_rules_and_times_of_finishing(prepared):
    ready = prepared(
        "Title,Due Date,Repeat,Status,Completed Time\n"
        "Milk,,,2,2027-01-02T10:00:00+0000\n"
        'Bins,2027-03-08T18:00:00+0000,"FREQ=WEEKLY;WKST=SU;INTERVAL=2;BYDAY=MO,TH",0,\n'
        "Rent,,RRULE:FREQ=MONTHLY;INTERVAL=1;BYMONTHDAY=1,0,\n"
        "Club,,FREQ=MONTHLY;BYDAY=2TU,0,\n"
    )
    bins, rent = (item.rule for item in ready.items)
    assert (bins["every"], bins["weekdays"], bins["times"]) == (2, [0, 3], ["18:00:00"])
    assert (rent["unit"], rent["positions"]) == ("month", [1])
    assert [fault[:6] for fault in ready.faults] == ["Line 5"]


def test_todoists_export(prepared):
    ready = prepared(TODOIST)
    assert seen(ready) == [
        "Loft @home",
        "Get quotes (Loft @home) 2027-02-26",
        "Get quotes (Garden)",
        "Tax (https://tax.example) 2027-04-30",
    ]
    loft, _, garden, tax = ready.items
    assert loft.note == "Boxes first,\nthen lamps\nBorrow a ladder"
    assert (garden.rule["weekdays"], garden.rule["times"]) == ([4], ["16:00:00"])
    assert tax.rings_at == datetime(2027, 4, 20, 15, tzinfo=UTC)


def test_todoists_backup_of_several_projects(prepared, tmp_path):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("Home [6a1].csv", "TYPE,CONTENT,DATE\ntask,Tidy,\n")
        archive.writestr("Work [6a2].csv", "TYPE,CONTENT,DATE\ntask,Tidy,\ntask,Mow,someday\n")
    ready = prepared(None, "backup.zip")
    assert [item.title for item in ready.items] == ["Tidy (Home)", "Tidy (Work)"]
    assert ready.faults[0].startswith("Line 3 of Work [6a2].csv has the date “someday”")


def test_what_only_looks_like_a_task_or_a_date_is_not_one(prepared):
    text = (
        "---\ntags:\n- [ ] a\n---\n```\n- [ ] code\n```\n<!-- - [ ] hidden -->\n[1] A source\n"
        "- [x](https://x.example)\n- [ ] Read Emma by Jane Austen\n- [ ] Cut it by 50\n"
        "- [ ] Call by 5pm\n- [ ] Do the due diligence\n- [ ] Thin the sauce by 1/2\n"
    )
    assert seen(prepared(text, "a.md")) == [line[6:] for line in text.splitlines()[-5:]]


@pytest.mark.parametrize(
    ("words", "day", "rings"),
    [
        ("2020/1/5", "2020-01-05", None),
        ("20270305", "2027-03-05", None),
        ("Friday, March 5th, 2027", "2027-03-05", None),
        ("05-Mar-27", "2027-03-05", None),
        ("3/25/2027 0:00", "2027-03-25", None),
        ("25/3/27 2:30 PM", "2027-03-25", "14:30"),
        ("2027-07-04T23:00:00Z", "2027-07-05", None),
        ("2027-07-05 02:30", "2027-07-05", "02:30"),
        ("Dec 20", "2026-12-20", None),
        ("Oct 20", "2027-10-20", None),
        ("2 days ago", "2027-02-28", None),
        ("in 2 days at 09:30", "2027-03-04", "09:30"),
    ],
)
def test_dates(prepared, words, day, rings):
    [item] = prepared(f'task,due\na,"{words}"').items
    assert (str(item.due_on), item.rings_at and f"{item.rings_at:%H:%M}") == (day, rings)


def test_day_and_month_are_ordered_by_the_file_or_else_said_to_be_a_guess(prepared):
    shown = prepared("task,due\na,04/05/2027\nb,04/25/2027")
    assert seen(shown)[0] == "a 2027-04-05" and shown.dates.guess is None
    guessed = prepared("task,due\na,04/05/2027")
    assert seen(guessed) == ["a 2027-05-04"] and guessed.dates.guess[0] == "04/05/2027"
    assert seen(prepared("task,due\na,04/05/2027", day_first=False)) == ["a 2027-04-05"]
    [fault] = prepared("task,due\na,04/05/2027\nb,04/25/2027\nc,25/04/2027").faults
    assert fault.startswith("Line 2") and "--dates" in fault


def test_each_bad_row_is_named_by_its_line(prepared):
    text = 'task,due\n"two\nlines",\na,2027-02-30\n,2027-03-05\nb,soonish\nc,d,e\n"open,\nf,\n'
    faults = prepared(text).faults
    assert [fault.split()[1] for fault in faults] == ["4", "5", "6", "7", "8"]
    assert "2027-02-30" in faults[0] and "no title" in faults[1] and "quotation" in faults[4]
    assert seen(prepared("task,due\nb,soonish", is_lenient=True)) == ["b (soonish)"]


def test_a_title_may_come_twice_only_with_another_date(prepared):
    ready = prepared("task,due\nRent,2027-04-01\nrent,2027-04-01\nRent,2027-05-01")
    assert (seen(ready), ready.doubles) == (["Rent 2027-04-01", "Rent 2027-05-01"], 1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no tasks"),
        ("a,b\nc,d", "no column headed Task"),
        ("\x89PNG\0\0\0\1" + "x" * 99, "isn't a text file"),
        ("a\n" * (files.MAX_TASKS + 1), "in parts"),
    ],
    ids=["empty", "headless", "picture", "long"],
)
def test_a_file_that_is_no_use_says_why(prepared, text, said):
    with pytest.raises(PatternError, match=said):
        prepared(text)
