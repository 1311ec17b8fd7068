import random

import pytest

from memory.blocks.merge import Merged, merge


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("", "mine", "yours", "yours\nmine"),
        ("", "hello", "hello", "hello"),
        ("a", "a\nmine", "a\nyours", "a\nyours\nmine"),
        ("a", "a\nsame\nmine", "a\nsame", "a\nsame\nmine"),
        ("tired", "rested", "tired\nate lunch", "rested\nate lunch"),
        ("a\nb\nc", "A\nb\nc", "a\nB\nc", "A\nB\nc"),
        ("a\nb", "", "a\nb\nc", "c"),
        ("a\nb\nc", "a\nc", "a\nb\nnew\nc", "a\nnew\nc"),
        ("é 🎉 on Monday", "è 🎉 on Monday", "é 🎉 on Friday", "è 🎉 on Friday"),
        ("周一开会，带护照", "周二开会，带护照", "周一开会，带签证", "周二开会，带签证"),
        (
            "x at 3 on Mon",
            "y at 3 on Mon\nmine",
            "x at 3 on Tue\nyours",
            "y at 3 on Tue\nyours\nmine",
        ),
        ("x at 3 on Mon", "y at 3 on Mon", "y at 3 on Tue", "y at 3 on Tue"),
    ],
)
def test_changes_that_stand_apart_are_joined(base, ours, theirs, merged):
    assert merge(base, ours, theirs) == Merged(merged)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("on Monday", "on Tuesday", "on Friday", "on Friday\non Tuesday"),
        ("a\nold\nz", "a\nmine\nz", "a\nyours\nz", "a\nyours\nmine\nz"),
        ("red car", "blue car", "red bike", "red bike\nblue car"),
        ("周一开会", "周二开会", "周一开车", "周一开车\n周二开会"),
        ("a\ncall mum", "a", "a\ncall mum today", "a\ncall mum today"),
        ("tired", "tired but ok", "tired and hungry", "tired and hungry\ntired but ok"),
    ],
)
def test_two_rewrites_of_the_same_words_are_both_kept_whole(base, ours, theirs, merged):
    assert merge(base, ours, theirs) == Merged(merged, clashed=True)


def test_no_merge_loses_a_new_word_or_makes_one_up():
    chance = random.Random(7)
    numbers = iter(range(10**6))

    def word():
        return f"{chance.choice(['w', 'é', '🎉', '護照', '👩‍👩‍👧'])}{next(numbers)}"

    def edited(text):
        pieces = text.replace("\n", " \n ").split(" ")
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(pieces))
            new = [
                chance.choice([word(), word(), "the", "\n"]) for _ in range(chance.randint(0, 3))
            ]
            pieces[at : at + chance.randint(0, 2)] = new
        return "\n".join(" ".join(line.split()) for line in " ".join(pieces).split("\n")).strip()

    for _ in range(1500):
        base = edited(edited(edited("")))
        ours, theirs = edited(base), edited(base)
        was, mine, yours = (set(text.split()) for text in (base, ours, theirs))
        merged = set(merge(base, ours, theirs).text.split())
        wanted = ((mine | yours) - was) | (mine & yours)
        assert wanted - {"the"} <= merged <= mine | yours, (base, ours, theirs)
