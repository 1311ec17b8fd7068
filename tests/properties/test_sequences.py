"""Operations, undo, time, restarts and a move to a new machine, against a simple model."""

from datetime import time

import pytest

from memory import journal
from tests.properties.machine import Life, live
from tools.reminders import schedule


def test_any_order_of_deeds_agrees_with_the_model():
    live(4, 25)


def walk(*steps):
    life = Life()
    try:
        for name, *args in [("take_on_a_client",), *steps]:
            getattr(life, name)(*args)
            life.each_reminder_has_rung_when_it_should_and_at_no_other_time()
            life.it_shows_what_the_model_holds()
    finally:
        life.teardown()


def test_every_kind_of_deed_is_undone_on_a_new_machine_after_the_clocks_change():
    deeds = [
        *[("add_a_task",), ("keep_a_note",), ("delete_a_note", 0), ("take_a_dose", "ritalin")],
        *[("log_hours", 7), ("invoice_the_hours",), ("get_paid", 0, 5), ("edit_a_block", True)],
        *[("note_a_birthday", "Ana", 1), ("set_a_reminder", 100 * 60), ("cancel_a_reminder", 0)],
    ]
    walk(*deeds, ("restart", 50 * 60), ("move_to_a_new_machine",), *[("undo", 1)] * len(deeds))


def test_it_finds_an_undo_that_says_so_and_puts_nothing_back(monkeypatch):
    monkeypatch.setattr(journal, "_remove_new", lambda *_: None)
    with pytest.raises(AssertionError):
        live(30, 12)


def test_it_notices_a_repeat_that_rings_only_once(monkeypatch):
    plan_next = schedule.plan_next
    monkeypatch.setattr(
        schedule, "plan_next", lambda ctx, r, *a: ctx.turn and plan_next(ctx, r, *a)
    )
    with pytest.raises(AssertionError):
        walk(("set_a_daily_reminder", time(9, 17)), ("wait", 50 * 60))
