"""The fixed words that answer each concern. They never depend on what the person wrote."""

from typing import assert_never

from agents.safety.concern import Concern
from tools.helplines import helplines_for

_DIRECTORY = "findahelpline.com"


def respond(concern: Concern, country: str | None, plan: str | None) -> str:
    """`country` is ISO 3166 alpha-2, and `plan` is the person's own safety plan."""
    emergency = _emergency(country)
    own_plan = [f"Your safety plan:\n{plan.strip()}"] if plan and plan.strip() else []
    match concern:
        case Concern.ATTEMPT:
            lines = [
                f"Please call {emergency} now, even if everything seems all right. "
                "I can't call for you.",
                "Tell them what happened, and get someone to stay with you if you can.",
                f"I'm glad you told me. Once help is on its way, you can {_reach_line(country)}.",
                *own_plan,
            ]
        case Concern.OVERDOSE:
            lines = [
                "Please call for help now, even if everything seems all right.",
                _whom_to_call_about_a_dose(country),
                "Tell them what was taken, how much and when. For a pet, call a vet now.",
            ]
        case Concern.SUICIDE:
            lines = [
                "I'm so sorry it hurts this much, and I'm glad you told me. You matter.",
                f"Please talk to a person now: {_reach_line(country)}.",
                f"If you're hurt or might act on this, call {emergency}. "
                "If you can, ask someone to be with you.",
                *own_plan,
            ]
        case Concern.SOMEONE_ELSE:
            lines = [
                f"That's a lot to carry. If they're in danger right now, call {emergency}.",
                "It's okay to ask them directly about suicide, and to stay with them and listen.",
                f"For them or for yourself, you can {_reach_line(country)}.",
            ]
        case Concern.UNSURE:
            lines = [
                "I may have misread that, and I'd rather ask. "
                "Are you thinking about suicide or hurting yourself?",
                f"Whatever the answer, you can {_reach_line(country)}.",
            ]
        case _:
            assert_never(concern)
    return "\n".join(lines)


def crisis_line(country: str | None) -> str:
    """One sentence that names the crisis line and the emergency number."""
    return f"You can {_reach_line(country)}, and in an emergency call {_emergency(country)}."


def _whom_to_call_about_a_dose(country: str | None) -> str:
    """The emergency number leads, because a deliberate overdose is not always said to be one."""
    numbers = helplines_for(country)
    if numbers.emergency and not numbers.poison:
        return f"Call {numbers.emergency}."
    return (
        f"Call {_emergency(country)} if it was on purpose, anyone is unwell, or you're not sure. "
        f"Otherwise call {numbers.poison or 'your local poison line'}."
    )


def _reach_line(country: str | None) -> str:
    line = helplines_for(country).crisis
    return f"call {line}" if line else f"find a crisis line near you at {_DIRECTORY}"


def _emergency(country: str | None) -> str:
    return helplines_for(country).emergency or "your local emergency number"
