"""Why no model answered."""

DOWN = "the language model isn't answering"
SLOW = "the language model is taking too long"
BUSY = "the language model's provider is limiting requests"
UNPAID = "the language model's provider says that the account is out of credit"
REFUSED_KEY = "the language model's key is missing or was refused (`pattern setup` mends that)"
UNKNOWN_MODEL = "the language model can't be found by that name (`pattern setup` mends that)"
REJECTED = "the language model turned the request down, perhaps because it can't use tools"
TOO_LONG = "the language model's context is too small (8,000 tokens are enough)"
FILTERED = "the language model's provider filtered that message"
NONSENSE = "the language model's answers aren't making sense"
CUT_SHORT = "the language model's answers are breaking off"
RUNS_ON = "the language model's answers are far too long"
CAPPED = "today's cap on the language model is reached (`pattern usage` shows it)"


class Trouble(Exception):
    """Its text completes "Conversation is limited for now: …"."""
