"""A person who does anything in any order, on a real home, with the model kept alongside."""

import re
from datetime import datetime, time, timedelta
from decimal import Decimal
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from constellation.data import exports, restoring
from constellation.values import Inbound
from memory.errors import PatternError
from tests.properties.model import Alarm, Model, next_daily
from tests.properties.rig import START, ZONE, Rig

# No two things share a name, so a name means one thing.
NAMES = [f"{a}{b}" for b in ("berry", "wood", "stone", "leaf") for a in ("fox", "elk", "yak")]
NAMES += [f"{a}{b}" for a in "ant bee cod doe emu gnu hen jay".split() for b in ("moss", "reed")]
RATE = Decimal(75)
# After thirty days, undo lapses and untouched tasks fade. The model knows neither.
LAST_START = START + timedelta(days=25)
VIEWS = {
    "task.list": {},
    "task.shelf": {},
    "reminder.list": {},
    "recall.list": {"limit": len(NAMES)},
    "meds.history": {},
    "hours.unbilled": {},
    "invoice.list": {"everything": True},
    "person.dates": {},
    "block.show": {"label": "active_context"},
}

picks = st.integers(0, 5)
minutes = st.sampled_from([5, 30, 45, 240, 24 * 60, 50 * 60])


def having(kind, fits=bool):
    return precondition(lambda life: any(map(fits, life.model.kept[kind].values())))


def is_waiting(alarm):
    return alarm.at and not alarm.daily


def has_rung(alarm):
    return not alarm.at


has_a_name_left = precondition(lambda life: life.names)
is_early = precondition(lambda life: life.rig.now < LAST_START)


class Life(RuleBasedStateMachine):
    steps = 0

    def __init__(self):
        super().__init__()
        self.rig, self.model = Rig(), Model()
        self.names, self.ids = NAMES.copy(), count()
        self.last = None

    def teardown(self):
        try:
            assert self.rig.rows("PRAGMA integrity_check") == [("ok",)]
            assert self.rig.rows("PRAGMA foreign_key_check") == []
        finally:
            self.rig.close()

    def say(self, text, *changes):
        message = Inbound("simulation", str(next(self.ids)), text, self.rig.now)
        reply = self.rig.hear(message)
        self.last = message, reply
        self.did(reply, changes)
        return reply

    def call(self, op, *changes, **args):
        reply = self.rig.run(self.rig.simulation.call(op, args))
        self.did(reply, changes)
        return reply.actions[0].result

    def did(self, reply, changes):
        if changes:
            assert any(action.writes for action in reply.actions), reply.text
            self.model.do(*changes)
        self.rig.run(self.rig.simulation.catch_up())

    def pick(self, kind, place, fits=bool):
        names = sorted(name for name, value in self.model.kept[kind].items() if fits(value))
        return names[place % len(names)]

    def later(self, wait):
        return self.rig.now + timedelta(minutes=wait)

    @initialize()
    def take_on_a_client(self):
        self.say(f"new client Acme at £{RATE} an hour", ("client", "Acme", True))

    @has_a_name_left
    @rule()
    def add_a_task(self):
        title = f"buy {self.names.pop()}"
        self.say(f"add {title} to my list", ("task", title, "open"))

    @having("task")
    @rule(place=picks, how=st.sampled_from(["mark {} as done", "remove {} from my list", "shelve"]))
    def close_or_reopen_a_task(self, place, how):
        title = self.pick("task", place)
        if self.model.kept["task"][title] == "shelved":
            self.call("task.unshelve", ("task", title, "open"), which=title)
        elif how == "shelve":
            self.say(f"shelve {title}", ("task", title, "shelved"))
        else:
            self.say(how.format(title), ("task", title, None))

    @has_a_name_left
    @rule(wait=minutes)
    def set_a_reminder(self, wait):
        name = self.names.pop()
        change = "reminder", name, Alarm(self.later(wait))
        self.say(f"remind me to water the {name} in {wait} minutes", change)

    @has_a_name_left
    @rule(hour=st.sampled_from([time(0, 7), time(8, 7), time(9, 17), time(23, 7)]))
    def set_a_daily_reminder(self, hour):
        name = self.names.pop()
        change = "reminder", name, Alarm(next_daily(hour, self.rig.now), hour)
        self.say(f"remind me to water the {name} every day at {hour:%I:%M%p}", change)

    @having("reminder", is_waiting)
    @rule(place=picks, wait=minutes)
    def move_a_reminder(self, place, wait):
        name = self.pick("reminder", place, is_waiting)
        at = self.model.kept["reminder"][name].at + timedelta(minutes=wait)
        self.call("reminder.move", ("reminder", name, Alarm(at)), which=name, when=at.isoformat())

    @having("reminder", lambda alarm: alarm.at)
    @rule(place=picks)
    def cancel_a_reminder(self, place):
        name = self.pick("reminder", place, lambda alarm: alarm.at)
        self.say(f"cancel the {name} reminder", ("reminder", name, None))

    @having("reminder", has_rung)
    @rule(place=picks, snooze=st.none() | minutes)
    def answer_a_reminder(self, place, snooze):
        name = self.pick("reminder", place, has_rung)
        [(id_,)] = self.rig.rows("SELECT id FROM reminders WHERE text = ?", f"water the {name}")
        which = f"reminder:{id_}"
        if snooze:
            change = "reminder", name, Alarm(self.later(snooze))
            self.call("reminder.snooze", change, which=which, when=f"{snooze} minutes")
        else:
            self.call("reminder.done", ("reminder", name, None), which=which)

    @has_a_name_left
    @rule()
    def keep_a_note(self):
        name = self.names.pop()
        self.say(f"remember that the {name} is upstairs", ("note", name, True))

    @having("note")
    @rule(place=picks)
    def delete_a_note(self, place):
        name = self.pick("note", place)
        self.call("recall.delete", ("note", name, None), which=name)

    @rule(name=st.sampled_from(["ritalin", "sertraline"]))
    def take_a_dose(self, name):
        earlier = self.model.kept["dose"].get(name, ())
        change = "dose", name, (*earlier, self.rig.now)
        reply = self.say(f"took my {name}")
        if "A second dose" in reply.choices:
            assert earlier, reply.text
            self.say("a second dose", change)
        else:
            assert self.rig.now not in earlier, reply.text
            self.did(reply, [change])

    @having("client")
    @rule(length=st.sampled_from([7, 20, 90]))
    def log_hours(self, length):
        change = "unbilled", "Acme", self.model.kept["unbilled"].get("Acme", 0) + length
        self.say(f"log {length} minutes for Acme", change)

    @having("unbilled")
    @rule()
    def invoice_the_hours(self):
        owed = RATE * self.model.kept["unbilled"]["Acme"] / 60
        number = str(len(self.model.kept["owed"]) + 1)
        changes = ("unbilled", "Acme", None), ("owed", number, owed)
        self.call("invoice.make", *changes, client="Acme", checked=True)

    @having("owed")
    @rule(place=picks, amount=st.sampled_from([Decimal("0.10"), Decimal(5), Decimal(10**6)]))
    def get_paid(self, place, amount):
        number = self.pick("owed", place)
        owed = self.model.kept["owed"][number]
        paid = min(amount, owed)
        change = "owed", number, owed - paid
        self.call("invoice.paid", change, which=f"invoice {number}", amount=f"£{paid:.2f}")

    @rule(who=st.sampled_from(["Ana", "Omar"]), day=st.sampled_from([1, 27, 28, 30]))
    def note_a_birthday(self, who, day):
        if self.model.kept["birthday"].get(who) != day:
            self.say(f"{who}'s birthday is {day} March", ("birthday", who, day))

    @has_a_name_left
    @rule(appends=st.booleans())
    def edit_a_block(self, appends):
        name, old = self.names.pop(), self.model.kept["block"].get("active_context", ())
        change = "block", "active_context", (*old, name) if appends else (name,)
        op = "block.append" if appends else "block.write"
        self.call(op, change, label="active_context", text=name)

    @rule(times=st.integers(1, 3))
    def undo(self, times):
        for _ in range(times):
            if self.model.can_undo:
                reply = self.say("undo")
                assert reply.text.startswith("Took back"), reply.text
                self.model.undo()
                # A reminder that is brought back after its time rings at once.
                self.model.ring_until(self.rig.now, on_time=False)
            else:
                with pytest.raises(PatternError, match=r"nothing to undo|can't take back"):
                    self.call("undo")

    @precondition(lambda life: life.last)
    @rule()
    def send_the_last_message_again(self):
        message, reply = self.last
        assert self.rig.hear(message).text == reply.text

    @is_early
    @rule(wait=minutes)
    def wait(self, wait):
        self.rig.run(self.rig.simulation.advance(self.later(wait)))
        self.model.ring_until(self.rig.now, on_time=True)

    @is_early
    @rule(wait=st.just(0) | minutes)
    def restart(self, wait):
        self.rig.run(self.rig.simulation.power_off())
        self.rig.move_to(self.rig.home, self.later(wait))
        self.model.ring_until(self.rig.now, on_time=False)

    # It costs as much as twenty other steps.
    @precondition(
        lambda life: len(life.model.deeds) > 3 and life.rig.home.data_folder.name != "new"
    )
    @rule()
    def move_to_a_new_machine(self):
        export, home = self.rig.folder / "export.json", self.rig.spare_home("new")
        export.write_text("".join(exports.text_of(self.rig.home, self.rig.now)), encoding="utf-8")
        with restoring.staged(home, export) as copy:
            assert restoring.put_in_place(home, copy, self.rig.now).gone_by == []
        self.rig.move_to(home, self.rig.now)

    @invariant()
    def each_reminder_has_rung_when_it_should_and_at_no_other_time(self):
        rung = [
            (at, name)
            for at, message in self.rig.sent
            if message.kind == "reminder"
            for name in re.findall(r"water the (\w+)", message.text)
        ]
        assert sorted(rung) == sorted(self.model.rings)

    @invariant()
    def it_shows_what_the_model_holds(self):
        Life.steps += 1
        kept, shown = self.model.kept, self.rig.look(VIEWS)

        tasks = {task["title"]: "open" for task in shown["task.list"]["tasks"]}
        tasks |= {task["title"]: "shelved" for task in shown["task.shelf"]["tasks"]}
        assert tasks == kept["task"]

        listed = shown["reminder.list"]["reminders"]
        due = [(each["text"].split()[-1], each["due"]) for each in listed]
        coming = [(name, datetime.fromisoformat(at)) for name, at in due if at]
        assert sorted(ring for ring in coming if ring[1] > self.rig.now) == sorted(
            (name, alarm.at) for name, alarm in kept["reminder"].items() if alarm.at
        )

        notes = shown["recall.list"]["notes"]
        told = [note["text"].split()[1] for note in notes if note["text"].endswith("upstairs")]
        assert sorted(told) == sorted(kept["note"])

        doses = [(dose["name"], dose["at"]) for dose in shown["meds.history"]["doses"]]
        assert sorted(doses) == sorted(
            (name, at.astimezone(ZONE).isoformat())
            for name in kept["dose"]
            for at in kept["dose"][name]
        )

        assert shown["hours.unbilled"]["minutes"] == sum(kept["unbilled"].values())
        invoices = shown["invoice.list"]["invoices"]
        owed = [(invoice["number"], Decimal(invoice["owed"])) for invoice in invoices]
        assert sorted(owed) == sorted(kept["owed"].items())

        dates = [(date["who"], date["day"]) for date in shown["person.dates"]["dates"]]
        assert sorted(dates) == sorted(kept["birthday"].items())

        block = shown["block.show"]["text"]
        assert tuple(block.split()) == kept["block"].get("active_context", ())


def live(lives, steps, *, seeded=0, shrinks=False):
    """Raises the first disagreement, with the steps that led to it."""
    options = settings(
        max_examples=lives,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        derandomize=False,
        report_multiple_bugs=False,
        phases=[Phase.generate, *[Phase.shrink] * shrinks],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(seeded)(lambda: Life()), settings=options)
