"""A place in a list of tokens, and the few moves that grammar rules make from it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from tools.when.tokens import Token
from tools.when.words import CONNECTIVES, MEASURES

T = TypeVar("T")

_NOTHING = Token("", 0, 0)

# No real list of times, days or units is longer, and a limit keeps a scan linear.
LONGEST_LIST = 12


class Lexicon(Generic[T]):
    """Phrases and their values. A key may hold several phrases, separated by `|`."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self.by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        phrases = [(p.split(), value) for key, value in entries.items() for p in key.split("|")]
        for phrase, value in sorted(phrases, key=lambda entry: -len(entry[0])):
            self.by_first_word.setdefault(phrase[0], []).append((phrase, value))


class Cursor:
    """Each move advances only if it matches. A rule that fails is rewound by `attempt`."""

    def __init__(self, tokens: list[Token], *, lenient: bool = False) -> None:
        self.tokens = tokens
        self.index = 0
        # The whole text is known to be a time, so nothing in it needs to prove that it is one.
        self.lenient = lenient
        # The phrase stands where a time is expected: first, or straight after "remind me".
        self.expected = lenient
        # The preposition that brought the phrase in, if any.
        self.intro = ""

    def peek(self, ahead: int = 0) -> Token:
        index = self.index + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else _NOTHING

    @property
    def word(self) -> str:
        return self.tokens[self.index].word if self.index < len(self.tokens) else ""

    @property
    def done(self) -> bool:
        return self.index >= len(self.tokens)

    @property
    def at_pause(self) -> bool:
        """What comes next can't be a noun that the words so far count or describe."""
        token = self.peek()
        return token.word not in MEASURES and (token.is_mark or token.word in CONNECTIVES)

    @property
    def at_pause_or_number(self) -> bool:
        """A day may also run straight on into its hour: "Sat 6pm"."""
        return self.at_pause or self.peek().number is not None

    def advance(self) -> Token:
        token = self.peek()
        self.index += 1
        return token

    def take(self, *words: str) -> str:
        """Take any one of the words, and return it; or return an empty string."""
        return self.advance().word if self.word in words else ""

    def take_glued(self, *marks: str) -> str:
        """Take a mark that has no space on either side."""
        return self.take(*marks) if self.peek().glued and self.peek(1).glued else ""

    def phrase(self, *phrases: str) -> bool:
        word = self.word
        return any(p.startswith(word) and self._follow(p.split()) for p in phrases)

    def lookup(self, table: Mapping[str, T]) -> T | None:
        return table[self.advance().word] if self.word in table else None

    def longest(self, lexicon: Lexicon[T]) -> T | None:
        for phrase, value in lexicon.by_first_word.get(self.word, ()):
            if self._follow(phrase):
                return value
        return None

    def number(self, low: int = 0, high: int | None = None) -> int | None:
        value = self.peek().number
        if value is None or value < low or (high is not None and value > high):
            return None
        return self.advance().number

    def ordinal(self) -> int | None:
        return self.advance().ordinal if self.peek().ordinal is not None else None

    def attempt(self, rule: Callable[..., T | None], *arguments: object) -> T | None:
        start = self.index
        result = rule(self, *arguments)
        if result is None:
            self.index = start
        return result

    def sees(self, rule: Callable[..., object], *arguments: object) -> bool:
        """Whether the rule would match here. Nothing is taken."""
        start = self.index
        result = rule(self, *arguments)
        self.index = start
        return result is not None

    def best(self, rules: Iterable[Callable[..., T | None]], *arguments: object) -> T | None:
        """Apply the rule that reads furthest; among equals, the first."""
        start = furthest = self.index
        best = None
        for rule in rules:
            result = rule(self, *arguments)
            if result is not None and self.index > furthest:
                best, furthest = result, self.index
            self.index = start
        self.index = furthest
        return best

    def series(self, rule: Callable[..., T | None], *arguments: object) -> list[T]:
        """Read "a, b and c"."""
        items: list[T] = []
        while len(items) < LONGEST_LIST:
            start = self.index
            if items:
                self.take(",", "/", "+")
                self.take("and")
            item = rule(self, *arguments)
            if item is None:
                self.index = start
                break
            items.append(item)
        return items

    def _follow(self, phrase: list[str]) -> bool:
        start = self.index
        for position, word in enumerate(phrase):
            if position:
                self.take("-", ".", "'")
            if not self.take(word):
                self.index = start
                return False
        return True
