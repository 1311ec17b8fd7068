"""Looks a message up among the learned wordings."""

from sqlalchemy import bindparam, select

from tools.calls import Call
from tools.context import Context
from tools.operation import OPERATIONS
from tools.wordings.tables import Wording
from tools.words import gist, tokens, words

# Built once, since every message is looked up.
_BY_WORDS = select(Wording.calls).where(Wording.words == bindparam("words"))


def key(text: str) -> str:
    return " ".join(words(text))


def exactly(ctx: Context, text: str) -> list[Call]:
    stored = ctx.session.connection().scalar(_BY_WORDS, {"words": key(text)}) or []
    return [Call(**call) for call in stored if call["op"] in OPERATIONS]


def alike(ctx: Context, text: str) -> list[Call]:
    """ "Yeet the bins onto the pile" teaches "yeet … onto the pile" too. The newest wins."""
    said = tokens(text)
    for wording in ctx.session.scalars(select(Wording).order_by(Wording.id.desc())):
        call = Call(**wording.calls[0])
        for name, value in call.args.items() if len(wording.calls) == 1 else ():
            before, slot, after = f" {wording.words} ".partition(f" {key(str(value))} ")
            first, last = before.split(), after.split()
            # Small words alone, such as "the …", are no way of asking for anything.
            if not (slot and gist(before + " " + after)) or len(said) <= len(first) + len(last):
                continue
            inner = said[len(first) : len(said) - len(last)]
            if [token.word for token in said] == [*first, *(token.word for token in inner), *last]:
                return [call.having(**{name: text[inner[0].start : inner[-1].end]})]
    return []
