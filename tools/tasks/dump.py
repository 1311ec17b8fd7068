"""Splits a brain dump into separate items."""

import re

from tools.words import ALSO_VERBS, VERBS, gist, words

# A real dump is a dozen things. Far past that, it is a document pasted by mistake.
MAX_ITEMS = 100

_BULLET = re.compile(r"^\s*(?:[-*•◦▪–·☐□⬜]\ufe0f?\s*(?:\[ ?\]\s*)?|\[ ?\]\s*|\d{1,3}[.)]\s+)+")
_SEPARATOR = re.compile(
    r"(\s*(?:[,;](?!\d{3}\b)|(?<!\b[A-Za-z])(?<!\b[DdMm]r)(?<!\b[Mm]rs)(?<!\b[Ss]t)(?<!\bMs)[.!?]+(?=\s))\s*"
    r"|\s(?=(?:and|&|\+|plus|then|also)\s))",
    re.IGNORECASE,
)
_CONNECTIVES = frozenset({"and", "&", "plus"})
_LEAD_IN = re.compile(
    r"^(?:[\s,.:;!+&–—-]+|(?:and|plus|then|also|oh|ugh+|ah|um+|uh+|ok|okay|so|yeah|god|omg|shit|fuck"
    r"|maybe|probably|really|still|finally|(?:i\s+|i['’]ve\s+)?(?:(?:also|still|really)\s+)*"
    r"(?:(?:need|have|got|ought)\s+to|gotta|must|should)|to(?=\s)|(?:get|getting)\s+a?round\s+to"
    r""
    r"|(?:i\s+)?(?:still\s+)?haven['’]?t(?:\s+done)?|don['’]?t\s+forget\s+to|remember\s+to)(?![\w'’-]))+",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"\s(?:at some point|sometime|some time|eventually|too|as well|i guess|lol|ugh+|oh|yet"
    r"|add (?:it|that))$",
    re.IGNORECASE,
)
# After these, bare nouns are more of the same job: "buy eggs, milk and bread".
_TAKES_A_LIST = frozenset(
    ["buy", "get", "grab", "order", "pack", "bring", "pick", "print", "return", "invite"]
)
# These are jobs in themselves, even after "buy".
_CHORES = gist(
    "taxes tax laundry dishes washing bins recycling rent bills dentist doctor vet gym groceries "
    "shopping emails expenses invoices admin homework hoovering ironing cleaning haircut insurance"
)
# A piece that opens with one of these comments on the item before it.
_COMMENTS = frozenset(
    "i im ive its it its they theyre he she hes shes we which who because cos bc but or "
    "if before after by at on in for with about since not no that thats this otherwise "
    "due".split()
)
_SENTENCE_WORDS = frozenset("i im ive its thats theyre is was were are been feel feels".split())


def items(text: str) -> list[str]:
    """One string for each thing to do, in the person's own words."""
    found: list[str] = []
    for line in text.splitlines():
        found += _items_in(_BULLET.sub("", " ".join(line.split())))
    return [item for item in map(_trimmed, found) if words(item)]


def starts_with_verb(item: str) -> bool:
    return next(iter(words(item)), "") in VERBS


def names_a_chore(item: str) -> bool:
    return len(words(item)) <= 3 and not _CHORES.isdisjoint(gist(item))


def _trimmed(item: str) -> str:
    return _TAIL.sub("", _LEAD_IN.sub("", item).rstrip(" ,.;:!")).rstrip(" ,.;:!")


def _items_in(line: str) -> list[str]:
    first, *rest = _SEPARATOR.split(line)
    found = [first]
    in_a_series = in_an_aside = False
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        in_a_series = in_a_series or bool(separator.strip())
        # A sentence of talk after the list is no part of it, up to the next thing to do.
        new_sentence = separator.strip()[:1] in (".", "!", "?")
        in_an_aside = (in_an_aside or (new_sentence and _is_talk(_trimmed(piece)))) and (
            not starts_with_verb(_trimmed(piece))
        )
        if in_an_aside:
            continue
        if _starts_an_item(piece, _trimmed(found[-1]), in_a_series=in_a_series, mark=separator):
            found.append(piece)
        else:
            found[-1] += separator + piece
    return found


def _is_talk(item: str) -> bool:
    return not starts_with_verb(item) and not _SENTENCE_WORDS.isdisjoint(words(item)[:4])


def _starts_an_item(piece: str, previous: str, *, in_a_series: bool, mark: str) -> bool:
    item = _trimmed(piece)
    said, before = words(item), words(previous)
    if not said or not before:
        return not before
    if said[0] in _COMMENTS or _is_talk(item):
        return False
    is_a_deed = said[0] in ALSO_VERBS and not {"the", "my", "our"}.isdisjoint(said[1:2])
    if is_a_deed or (said[0] in VERBS and len(said) > 1):
        # "Wash and dry the car" is one job, and so is "find the form and sign it".
        shares_object = len(before) == 1 and before[0] in VERBS and not mark.strip()
        return not shares_object and not {"it", "them", "her", "him"}.intersection(said[1:2])
    lead_in = set(words(piece[: piece.find(item)])) - _CONNECTIVES
    if lead_in or ";" in mark or (gist(item) and gist(item) <= _CHORES and in_a_series):
        return True
    if before[0] in _TAKES_A_LIST:
        return False
    # "Call mum and dad" is one job; "taxes and laundry" are two.
    return bool(mark.strip()) or (before[0] not in VERBS and (in_a_series or gist(item) <= _CHORES))
