"""Makes odd inputs out of ordinary ones."""

import json
import re

ODD_PIECES = [
    *"\0\t\n\r\x0b\x1b\x7f\x85\xa0\xad\u200b\u200d\u2028\u202e\ufeff\ufffd\U0010ffff\ud800\udcff",
    # Some are digits to `isdigit` or to `\d` alone, and some change in length with their case.
    *"٣５²½①Ⅷ𝟗९İıſKßﬁǅ\u0301🙂字",
    *"\"'“”’`\\/|*_~#@$£€%&+-–=<>()[]{}:;,.!?^",
    *"0 -1 00 1.5 .5 1e999 nan inf 24:00 99:99 0/0 31/2 29/2 1/1/1 0001-01-01 9999-12-31".split(),
    *"9999 0000 99999 2147483648 9223372036854775808 ٢٠٢٧ １２:３０ 1,2,3 1_000 0x10".split(),
    *"task:1 task:0 reminder:1 note:1 invoice:1 task:² task:99999999999999999999".split(),
    *"AND OR NOT NEAR( \\u0000 \\ud800 \\U00110000 {0} {x} %s \\1 \\g<9> ``` <!-- ../".split(),
    "9" * 30,
    "9" * 400,
    # Past the most digits that `int` reads.
    "9" * 4400,
    "in 9999 years",
    "31 dec 9999",
    "\x1b[31m",
]
ODD_VALUES = [None, True, 0, -1, 1.5, 2**63, 10**30, float("inf"), float("nan"), "", " ", [], {}]
ODD_VALUES += [[[]], [None], {"": {}}, "0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"]
# Long runs of these are what makes a pattern backtrack.
RUNS = [*" \n\t1a.,-:*#([{<\"'`_?=\\", "1 ", "1,", "1.", "a ", "a.", "a-", ", ", ". ", " \n", "- "]
_LOOK_ALIKES = str.maketrans("0123456789iskISK", "٠١٢٣４５６७८९ıſKİſK")
_ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]


def _tokens(text):
    return re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]


def mutated(rng, samples):
    tokens = _tokens(rng.choice(samples))
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 6])):
        at = rng.randrange(len(tokens))
        end = at + rng.randint(1, 8)
        numbers = [place for place, token in enumerate(tokens) if token.isdigit()]
        match rng.randrange(9):
            case 0:
                tokens.insert(at, rng.choice(ODD_PIECES))
            case 1:
                tokens[at] = rng.choice(ODD_PIECES)
            case 2 | 3 if numbers:
                odd = [piece for piece in ODD_PIECES if piece[-1].isnumeric()]
                tokens[rng.choice(numbers)] = rng.choice(odd)
            case 4:
                tokens[at:end] = [""]
            case 5:
                tokens[at:end] *= rng.choice([2, 3, 20])
            case 6:
                tokens[at] = tokens[at].translate(_LOOK_ALIKES)
            case 7:
                tokens[at:] = [""]
            case _:
                other = _tokens(rng.choice(samples))
                start = rng.choice([0, rng.randrange(len(other))])
                tokens[at:at] = [" ", *other[start : start + rng.randint(1, 30)], " "]
    return "".join(tokens)


def mutated_json(rng, samples):
    """Most changes to the text of JSON only break it, so these change a value inside it."""
    if rng.random() < 0.2:
        return mutated(rng, samples)
    root = [json.loads(rng.choice(samples))]
    holder, key = rng.choice(list(_places(root)))
    if isinstance(holder[key], str) and rng.random() < 0.6:
        holder[key] = mutated(rng, [holder[key]])
    elif holder is not root and rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = rng.choice(rng.choice([ODD_VALUES, ODD_PIECES]))
    return json.dumps(root[0])


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def as_saved(rng, text):
    """Usually UTF-8, but also in other encodings, and with damaged bytes."""
    encoding = rng.choice(_ENCODINGS) if rng.random() < 0.1 else "utf-8"
    raw = bytearray(text.encode(encoding, "replace" if encoding == "cp1252" else "surrogatepass"))
    if raw and rng.random() < 0.05:
        raw[rng.randrange(len(raw))] = rng.randrange(256)
    return bytes(raw)


def long_run(rng, samples):
    """A function from a size to a sample with one piece repeated until it has that size."""
    tokens = _tokens(rng.choice(samples))
    at = rng.randrange(len(tokens) + 1)
    own = "".join(tokens[at : at + rng.choice([1, 2, 4, 12])])
    piece = rng.choice([own or " ", own or " ", " ", rng.choice(RUNS)])
    before, after = "".join(tokens[:at]), rng.choice(["".join(tokens[at:]), "x", "!\nx"])
    return lambda size: before + piece * (max(size - len(before + after), 0) // len(piece)) + after
