"""Where one item of a brain dump ends and the next begins."""

import pytest

from tools.tasks.dump import items


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("call mum and dad", ["call mum and dad"]),
        ("buy eggs, milk and bread", ["buy eggs, milk and bread"]),
        ("wash and dry the car", ["wash and dry the car"]),
        ("find the form and sign it", ["find the form and sign it"]),
        ("pay Dr. Li 1,200 pounds", ["pay Dr. Li 1,200 pounds"]),
        ("ring the bank, they close early", ["ring the bank, they close early"]),
        ("buy soap and book the MOT", ["buy soap", "book the MOT"]),
        ("buy tea and oil the gate", ["buy tea", "oil the gate"]),
        ("buy vinegar and oil spray", ["buy vinegar and oil spray"]),
        ("buy soap, laundry, oh and passport", ["buy soap", "laundry", "passport"]),
        ("taxes, passport and dentist", ["taxes", "passport", "dentist"]),
        ("fix the gate. Then I have to mow the lawn!", ["fix the gate", "mow the lawn"]),
        ("- [ ] one thing\n\n* another\r\n3) a third", ["one thing", "another", "a third"]),
        ("ring Jo. honestly i slept badly, what a week, and buy soap", ["ring Jo", "buy soap"]),
        ("book a haircut at some point", ["book a haircut"]),
    ],
)
def test_items(text, expected):
    assert items(text) == expected
