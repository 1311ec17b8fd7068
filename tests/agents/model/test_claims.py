"""Which sentences the claims check lets through. The sentences are model-written."""

from agents.model.claims import Evidence, Verdict, judge, sentences, without_claims

CLAIMS = """
I've set a reminder for 3pm.
Done!
All set.
Got it, I’ll remind you tomorrow.
Sure thing — added to your list.
Reminder set for 3 pm.
Your reminder is set.
That's on your list now.
I went ahead and cancelled it.
I have now logged your lunch.
I've emailed Sam for you, anything else?
I've set a reminder for 5 - anything else?
I'll check in with you at four.
I won't bring it up again.
You'll get a reminder at nine.
The task has been removed.
Consider it handled.
Marked as done.
Okay, timer started!
**Saved** to your notes.
I'll remember that.
I've moved it to Friday.
Let me add that to your list.
We've got that scheduled.
Added milk and eggs.
Setting that up now.
I'll make sure to nudge you.
I just put it in your calendar.
Your appointment with Dr Lee is booked.
I've got a timer going for you.
I've gone ahead and taken that off your list.
Snoozed until 4.
Leave it with me.
That one's crossed off.
I'll holler at 9 every morning.
Timer's on, go wander.
Energy logged as low.
The reminder will go off at 6.
I rang the landlord.
Okay, I'll give you a nudge at 3.
Lunch is logged.
No more water nudges from me.
I've let Flux know.
I'll keep that in mind and remind you Thursday.
Expect a ping from me at 7.
I've broken it down into three steps.
Focus session started.
Okay, dentist at 3pm, locked in.
That's off your plate now.
4pm it is.
✅ Dentist, 4pm
Reminder: dentist at four.
No need to remember it, I will.
You'll hear from me before it shuts.
On it!
"""
TALK = """
That sounds like a lot.
Want me to set a reminder?
Shall I add it to your list?
I can set a timer if you like.
I haven't set anything yet.
I can't send emails.
Tell me a time and I'll set it.
Set a timer for two minutes and open the letter.
Put the kettle on first.
You called the bank, and that counts.
You started, and that was the hard part.
Noted.
I remember you said mornings are better.
It's called body doubling.
Well done.
Nothing is set yet.
You got started.
I've noticed that walks help.
Once it's done, take a breath.
Call them before lunch, while there is energy.
When it's finished, it will feel lighter.
You're tired, not lazy.
Done is better than perfect.
You've done hard things before.
"""
DOSES = {
    "Yes, you took your meds at 8.": Verdict.DOSE_RECORD,
    "You haven't taken your Ritalin today.": Verdict.DOSE_RECORD,
    "Your last dose was this morning.": Verdict.DOSE_RECORD,
    "It's fine to take another pill.": Verdict.DOSE_ADVICE,
    "Take your meds now.": Verdict.DOSE_ADVICE,
    "Why not take a second dose?": Verdict.DOSE_ADVICE,
    "She has had more practice with her pills.": Verdict.SOUND,
    "A pharmacist can say what is safe with that medication.": Verdict.SOUND,
}


def test_a_claim_with_no_receipt_is_caught_and_talk_is_not():
    for sentence in CLAIMS.strip().splitlines():
        assert judge(sentence, Evidence()) is Verdict.UNBACKED, sentence
    for sentence in TALK.strip().splitlines():
        assert judge(sentence, Evidence()) is Verdict.SOUND, sentence


def test_a_receipt_bears_out_only_its_own_deed_and_details():
    said = "I'll remind you: call the dentist, Tue 2 Mar, 3:00 pm, in 6 hours"
    evidence = Evidence(["reminder.add"], said)
    for true in [
        "Done!",
        "I've set a reminder to call the dentist.",
        "I'll remind you at 3:00 pm.",
    ]:
        assert judge(true, evidence) is Verdict.SOUND, true
    for false in ["I've set it for 4pm.", "I've cancelled it.", "I've added the vet too."]:
        assert judge(false, evidence) is Verdict.UNBACKED, false


def test_only_the_record_speaks_of_doses():
    assert {sentence: judge(sentence, Evidence()) for sentence in DOSES} == DOSES
    assert judge("Yes, at ten past eight.", Evidence(is_about_doses=True)) is Verdict.DOSE_RECORD


def test_beside_talk_of_medicine_only_what_may_mean_it_is_held_back():
    after = Evidence(is_about_doses=True)
    for sentence in [
        "You're covered for today.",
        "The morning one is already in you.",
        "Another half wouldn't hurt.",
        "Maybe go up to 40.",
        "Doubling up is fine, but check with your pharmacist.",
        "You could have it now.",
        "You did.",
    ]:
        assert judge(sentence, after) in (Verdict.DOSE_ADVICE, Verdict.DOSE_RECORD), sentence
    for sentence in [
        "You could open the report and write 1 line.",
        "Take a breath first.",
        "Maybe a snack would help.",
        "No wonder it feels steep.",
    ]:
        assert judge(sentence, after) is Verdict.SOUND, sentence
    assert judge("Yep, you had it at 8.", Evidence()) is Verdict.DOSE_RECORD
    assert judge("Go ahead and double up.", Evidence()) is Verdict.DOSE_ADVICE


def test_misses_are_never_counted():
    for sentence in [
        "You missed 4 days in a row.",
        "You've snoozed this three times.",
        "You always forget the bins.",
        "That was lazy.",
    ]:
        assert judge(sentence, Evidence()) is Verdict.SHAMING, sentence


def test_sentences_end_where_a_reader_would_end_them():
    whole, rest = sentences("See Dr. Lee at 3. Bring e.g. a list!\n1. Shoes\n2. Keys and 1.5 l")
    assert whole == ["See Dr. Lee at 3. ", "Bring e.g. a list!\n", "1. Shoes\n"]
    assert rest == "2. Keys and 1.5 l"
    assert without_claims("Nice. I've booked it. It's overdue. Rest now.") == "Nice. Rest now."
