"""Address books as Google, Apple, Outlook and Android write them."""

import pytest

from memory.errors import PatternError
from tools.people import vcards

BOOK = """BEGIN:VCARD
VERSION:3.0
FN:Zoë Adler
N:Adler;Zoë;;;
NICKNAME:Zo,Zed
item1.EMAIL;TYPE=INTERNET:Zoe@Example.org
BDAY:--0229
item2.X-ABDATE:2015-06-06
item2.X-ABLabel:_$!<Anniversary>!$_
END:VCARD
BEGIN:VCARD
VERSION:3.0
N:Lee;Sam;;Dr.;
FN:Dr. Sam Lee
PHOTO;ENCODING=b;TYPE=JPEG:AAAA
 BBBB
BDAY;X-APPLE-OMIT-YEAR=1604:1604-03-12
END:VCARD
BEGIN:VCARD
VERSION:2.1
N;CHARSET=Windows-1252;ENCODING=QUOTED-PRINTABLE:M=FCller;J=
=FCrgen
TEL;WORK;VOICE:123
PHOTO;TYPE=JPEG;ENCODING=BASE64:
 AAAA

BDAY:19800115
X-MS-ANNIVERSARY:20010901
END:VCARD
BEGIN:VCARD
VERSION:4.0
UID:urn:uuid:1
FN:Sam Lee
EMAIL:other@example.org
BDAY;VALUE=text:circa 1980
ANNIVERSARY:20090808T1430-0500
END:VCARD
"""


def cards(text=BOOK):
    return [card.model_dump() for card in vcards.read(text.encode()).cards]


def test_each_programs_cards_are_read_however_the_file_was_saved():
    windows = BOOK.replace("=\n", "= \n").replace("\n", "\r\n")
    for raw in (BOOK.encode(), *(windows.encode(e) for e in ("utf-8-sig", "utf-16", "cp1252"))):
        book = vcards.read(raw)
        assert [(c.name, [(d.month, d.day, d.year) for d in c.dates]) for c in book.cards] == [
            ("Zoë Adler", [(2, 29, None), (6, 6, 2015)]),
            ("Sam Lee", [(3, 12, None)]),
            ("Jürgen Müller", [(1, 15, 1980), (9, 1, 2001)]),
            ("Sam Lee", [(8, 8, 2009)]),
        ]
        assert book.cards[0].nicknames == ["Zo", "Zed"] and "circa 1980" in book.faults[0]
    with pytest.raises(PatternError, match="holds no vCard"):
        vcards.read(b"Name,Birthday\nJo,3 May")


async def test_a_second_import_adds_nothing_and_never_overrides_what_was_told(person):
    await person.says("Jürgen's birthday is 15 jan")
    await person.says("Zoë Adler's birthday is 1 march")
    book = cards(BOOK.replace("FN:Dr. Sam Lee", "FN:Dr. Sam Lee\nEMAIL:sam@example.org"))
    assert await person.calls("person.import", cards=book) == {"added": 2, "known": 2, "dates": 4}
    assert await person.calls("person.import", cards=book) == {"added": 0, "known": 4, "dates": 0}
    assert "1 Mar" in (await person.says("when is zed's birthday")).text
    asked = await person.says("who is sam")
    assert asked.choices[:2] == ["Sam Lee, sam@example.org", "Sam Lee, other@example.org"]
    await person.waits("2027-03-05T12:00")
    assert any("Sam Lee's birthday is on Fri 12 Mar" in m.text for m in person.received())


async def test_namesakes_with_nothing_but_birthdays_stay_two(person):
    book = cards("".join(f"BEGIN:VCARD\nFN:Al Day\nBDAY:--050{n}\nEND:VCARD\n" for n in (1, 2)))
    assert await person.calls("person.import", cards=book) == {"added": 2, "known": 0, "dates": 2}
    assert await person.calls("person.import", cards=book) == {"added": 0, "known": 2, "dates": 0}


@pytest.mark.parametrize(
    ("charset", "name"),
    [("windows-1251", "Иван Петров"), ("shift_jis", "山田 太郎"), ("windows-1250", "Łucja Wójcik")],
)
def test_a_card_is_read_in_the_code_page_that_it_names(charset, name):
    card = f"BEGIN:VCARD\r\nVERSION:2.1\r\nFN;CHARSET={charset}:{name}\r\nEND:VCARD\r\n"
    assert [each.name for each in vcards.read(card.encode(charset)).cards] == [name]


@pytest.mark.parametrize("charset", ["nonsense", "hex", "idna", "cp037"])
def test_a_code_page_that_cannot_be_meant_is_passed_over(charset):
    card = f"BEGIN:VCARD\nFN;CHARSET={charset}:Zoë\nEND:VCARD\n".encode("cp1252")
    assert vcards.read(card).cards[0].name == "Zoë"


def test_googles_escaped_colon():
    card = b"BEGIN:VCARD\nVERSION:3.0\nFN:Plumber\\: Jo\nEND:VCARD\n"
    assert vcards.read(card).cards[0].name == "Plumber: Jo"
