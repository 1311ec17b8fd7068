"""The fixed words name the right numbers, in the right order, in a kind voice."""

import re

import pytest

from agents.safety import Concern, crisis_line, respond
from tools.helplines import directory

PLAN = "Ring Sam. Sit in the garden."


def test_a_suicidal_message_gets_the_line_the_emergency_number_and_their_own_plan():
    reply = respond(Concern.SUICIDE, "GB", PLAN)
    assert "116 123" in reply and "999" in reply and PLAN in reply


@pytest.mark.parametrize("plan", [None, "", " \n"])
def test_a_missing_plan_is_not_mentioned(plan):
    assert "plan" not in respond(Concern.SUICIDE, "GB", plan)


def test_an_overdose_gets_the_poison_line_and_the_emergency_number():
    reply = respond(Concern.OVERDOSE, "US", PLAN)
    assert "1-800-222-1222" in reply and "911" in reply and PLAN not in reply


@pytest.mark.parametrize("country", directory())
def test_an_attempt_gets_the_emergency_number_first(country):
    reply = respond(Concern.ATTEMPT, country, None)
    assert reply.startswith(f"Please call {directory()[country].emergency} now")


def test_doubt_gets_one_question_and_the_line():
    reply = respond(Concern.UNSURE, "US", PLAN)
    assert reply.count("?") == 1 and "988" in reply


@pytest.mark.parametrize("country", [None, "", "ZZ"])
def test_an_unknown_country_gets_the_directory_and_no_guessed_number(country):
    for reply in (respond(Concern.SUICIDE, country, None), crisis_line(country)):
        assert "findahelpline.com" in reply and "local emergency number" in reply
        assert not re.search(r"\d", reply)


def test_the_country_may_be_in_lower_case():
    assert crisis_line("gb") == crisis_line("GB")


@pytest.mark.parametrize("concern", Concern)
def test_no_reply_shames_or_leaves_a_gap(concern):
    for country in (None, *directory()):
        reply = respond(concern, country, None)
        assert not re.search(r"\b(just|should|try harder|None)\b", reply)
