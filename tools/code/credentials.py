"""Whether a snippet seems to hold a secret. A false alarm costs only one example."""

import re

_NAME = (
    r"(?:passw(?:or)?d|passphrase|pwd|\bpass\b|_pass\b|(?-i:Pass)\b|\bpw\b|secret|token|key\b"
    r"|credential|auth)"
)
_SECRET = re.compile(
    r"PRIVATE KEY|\b(?:AKIA|ASIA)[A-Z0-9]{16}|\bAIza[\w-]{20}|\beyJ[\w-]{10}|hooks\.slack\.com"
    r"|\b(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[-_]|whsec_|hf_|npm_)[\w-]{16}"
    r"|://[^\s/:@]*:[^\s/@]+@"
    r"|(?i:\b(?:bearer|basic) [\w.+/=-]{12})"
    r"|(?i:(?:password|pwd|secret|token|key)=[\w!@#%+/-]{6,}[;&\"'])"
    # In a comment, it needs no quotes.
    r"|(?i:(?:#|//|\*).{0,200}(?:password|passwd|pwd|secret)(?: is| ?[:=]) *\S{0,40}\d)"
    # A literal that is assigned to such a name, compared with it, passed beside it, or its default.
    rf"|(?i:{_NAME}\w*[\"'\])]* *(?:: *&?\w+ *|string *)?"
    r"(?:[:=]=*>?|!==?|[,(]|\|\|=?|\?[?:]=?|\bor\b)[\s(]*(?:[a-z@]{1,2}|String::from\()?"
    r"[\"'`]{1,3}[^\"'`\n]{4})"
    r"|(?i:(?:login|auth|credential|connect|\bPDO|\bmysqli)\w* *=? *\([^()]*,\s*[\"'][^\"'\n]{4})"
)
_RANDOM = re.compile(r"[A-Za-z0-9+/]{24,}")


def holds_secret(code: str) -> bool:
    runs = _RANDOM.findall(code)
    return bool(_SECRET.search(code)) or any(len(re.findall(r"\d+", run)) >= 3 for run in runs)
