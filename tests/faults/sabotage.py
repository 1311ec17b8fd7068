"""Ways to break the daemon on purpose, each of which a run must notice."""

import os


def forget_ids():
    """A message that is sent again counts as a new one."""
    from memory import inbox

    admit = inbox.admit

    def admit_afresh(session, channel, external_id, *rest):
        if inbox.is_handled(session, channel, external_id):
            external_id = os.urandom(8).hex()
        return admit(session, channel, external_id, *rest)

    inbox.admit = admit_afresh


def drop_overdue():
    """What fell due during a suspend or a stop never rings."""
    from constellation import parcels, tick

    letter_for = tick._letter

    def only_on_time(ctx, notice):
        letter = letter_for(ctx, notice)
        if ctx.now - notice.due_at > 100 * parcels.LATE_AFTER:
            letter.drop()
        return letter

    tick._letter = only_on_time


def trust_the_clock():
    """What rang while the clock was wrongly ahead is over."""
    from tools.reminders import watches

    watches._forget_the_future = lambda _ctx: None


def keep_no_log():
    """Commits are confirmed, and the next start throws them away."""
    from constellation import migrations

    upgrade = migrations.upgrade

    def without_the_log(database, *rest):
        database.with_name(f"{database.name}-wal").unlink(missing_ok=True)
        upgrade(database, *rest)

    migrations.upgrade = without_the_log


SABOTAGE = {
    each.__name__.replace("_", "-"): each
    for each in (forget_ids, drop_overdue, trust_the_clock, keep_no_log)
}
