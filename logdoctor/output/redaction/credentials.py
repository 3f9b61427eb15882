"""Finding tokens, keys and passwords in text, by what stands before them or by their own form.

No pattern may name a digit: `private_parts` shows them text in which all digits are the same.
A repeat that can fail after it has run is bounded, so that a long line takes linear time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

Span = tuple[int, int]

SHORTEST_SECRET = 6  # a shorter one turns up in other text by chance

# The last word of a variable, option or field that may hold a secret.
WORDS = (
    r"(?P<word>token|secret|pass(?:w(?:or)?d|phrase)|(?<=[_-])(?:pass|pwd|pw|pat)|credentials?"
    r"|auth|cookie|signature|(?<=\w)[_-]key|(?:api|access|account|secret|private|license) ?key)"
    r"(?:[_-]?(?:value|string|data|b\d\d|base\d\d|\d+)|(?<=key)[_-]?id)?"
)
QUOTE = r"""\\?["']"""
VALUE = (
    rf"(?:(?:[bfru]|\w{{0,20}}\()?(?P<quote>{QUOTE})(?P<quoted>.*?)(?:(?<!\\)(?P=quote)|$)"
    r"""|(?P<secret>[^\s"',;&]+))"""
)
GAP = rf"(?: +|{QUOTE}, *)"  # between two arguments, on a command line or in a list
NAMED = (
    rf"{WORDS}(?:{QUOTE}\]?)? *(?::|=>?) *(?![:=]){VALUE}",
    rf"--[\w-]{{0,40}}{WORDS}{GAP}(?!-){VALUE}",
    rf"""(?:setenv |set -gx |ENV |(?:putenv|setdefault)\(["'])\w{{0,40}}{WORDS}{GAP}{VALUE}""",
)
ARGUMENTS = r"\b[^|;&]{0,200}?[ \"']"
IN_A_PLACE = (
    rf"--key{GAP}(?!-){VALUE}",
    rf"\b(?:login|sshpass|mongo(?:sh|dump)?){ARGUMENTS}(?-i:-p){GAP}{VALUE}",
    rf"\b(?:mysql\w{{0,8}}|mariadb|sshpass|\dz){ARGUMENTS}(?-i:-p)(?! |{QUOTE}[,\]]){VALUE}",
    rf"\bredis-cli{ARGUMENTS}-a{GAP}{VALUE}",
    rf"\b(?:unzip|zip|sqlcmd){ARGUMENTS}(?-i:-P){GAP}{VALUE}",
    rf"\b(?:wandb(?: +|{QUOTE}, *{QUOTE})login{GAP}(?:--\w+ +){{0,3}}(?!-)|login\(key=){VALUE}",
    rf"\b(?:configure set \w{{1,30}}(?:key|token)|login \S{{1,80}} password) +{VALUE}",
    rf"""\bcurl{ARGUMENTS}(?:-u|--user)[ "',]+(?P<secret>[^\s"']+)""",
    rf"""authorization(?:{QUOTE})? *[:=] *b?(?:{QUOTE})?(?:[\w-]{{1,20}} )?"""
    r"""(?P<secret>[^\s"'\\]+)""",
    r"""cookie: *(?P<secret>[^"']+)""",
    r"\b(?:Bearer|Basic) (?![a-z]+\b(?<![a-z]{16}))(?P<secret>[\w.~+/=-]{8,})",
    r"""[?&;](?:key|sig|code|pwd|jwt|\w{0,20}key-?(?:pair-)?id)=(?P<secret>[^\s"'&;]+)""",
    # A password may hold / and @, so it ends at the @ before a clear host, or else at the last one.
    r"://(?![\w.-]{0,80}(?:\.\w{1,20}|localhost):\d{1,5}/)[^\s/:]{0,80}:"
    r"""(?P<secret>[^\s/]{1,256}(?=@[\w-]{1,63}(?:\.\w|:\d))|[^\s"']{1,256}(?=@))""",
    r"://(?P<secret>\w{20,256})@",
    r"/(?:services|webhooks)/(?P<secret>\w{1,40}/[\w/-]{20,})",
)
VENDORS = (
    r"hf_|api_org_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|cbt|ptt)-|sk-|[sr]k_(?:live|test)_|sk_"
    r"|xox[abeprs]-|xapp-|nvapi-|pypi-Ag|npm_|dckr_pat_|wandb_v\d_|gsk_|r\d_|xai-|pplx-|fw_|csk-"
    r"|tgp_v\d_|lsv\d_|ls__|pcsk_|tvly-|rpa_|dapi|do[opr]_v\d_|hvs\.|whsec_|KGAT_|GOCSPX-|SG\."
    r"|AKIA|ASIA|AIza|ya\d\d\."
)
BY_FORM = (
    r"\b(?P<secret>hf_[A-Za-z]{20,})",
    r"\b(?P<secret>eyJ[\w-]{8,}(?:\.[\w-]+)*)",
    r"PRIVATE KEY-----(?!$)\s*(?P<secret>[^-]+)",
)
NAMED_PATTERNS = [re.compile(pattern, re.IGNORECASE) for pattern in NAMED]
PATTERNS = [
    *(re.compile(pattern, re.IGNORECASE) for pattern in IN_A_PLACE),
    *map(re.compile, BY_FORM),
]
VENDORS_TOKEN = re.compile(rf"\b(?:{VENDORS})(?P<rest>[\w.-]{{11,}}\w)")
# Any other service's: a short prefix, and a long random string.
PREFIXED = re.compile(r"(?<![\w./-])[a-z][a-z\d]{1,9}[_-](?P<rest>[A-Za-z\d]{32,})(?![\w.-]\w)")
NO_VALUE = re.compile(
    r"(?:none|null|true|false|\*+(?:redacted\*+)?|\$\{?\w+\}?|\{\w*\}|<[\w|/]+>|\[[A-Z]+\])?[)\]}.]*",
    re.IGNORECASE,
)

# What stands before `token` or `key` in a name.
QUALIFIER = re.compile(r"[A-Za-z\d]*(?=[ _-]?$)")
OF_A_TOKENIZER = re.compile(
    r"(?i)[be]os|eot|eod|pad|padding|unk|sep|cls|mask|start|end|stop|next|last|first|per|max|min"
    r"|num|new|special|image|video|audio|class|blank|unexpected|placeholder|initializer"
)
OF_A_SERVICE = re.compile(
    r"(?i)api|access|account|secret|private|licen[cs]e|auth|app|client|master|encryption|signing"
    r"|subscription|service|wandb|openai|anthropic|hf|comet|neptune|kaggle|aws|azure|db|ssh"
)
CODE = re.compile(
    r"(?:self|args|cfg|config|os|settings|tokenizer)\..*|[A-Za-z_][A-Za-z_.]*[(\[].*|\(.*"
    r"|[a-z_.]*(?:token|_key|credentials|auth)[)\]}]*|(?:password|str|bool|int)[)\]}]*"
)
NUMBER = re.compile(r"-?\d{1,6}(?:\.\d+)?[a-z]{0,2}[)\]}.]*")
READABLE = re.compile(r"[A-Z]?[a-z]{2,15}(?:[A-Z][a-z]{2,15})*\d{0,3}")
ALPHANUMERIC = re.compile(r"[A-Za-z\d]+")

# A W&B key looks like a commit hash, so the words before it decide.
HEX_KEY = re.compile(r"(?<![\w/@+.-])(?:local-)?[0-9a-f]{40}(?![\w/])")
HINT = re.compile(
    r"(?i)(?P<key>key|token|secret|passw|login)"
    r"|commit|git|sha|hash|rev\b|revision|\bref|head|branch|checkout|version|checksum|digest|build"
)
HINT_DISTANCE = 80
# As long as an AWS secret key, the shortest of its kind.
BASE64 = re.compile(r"(?<![\w+/.-])[A-Za-z0-9+][A-Za-z0-9+/]{39,}={0,2}(?![\w.-])")
# Random base64 is two fifths capitals and two fifths small letters. Names and paths are lopsided.
LEAST_SHARE_OF_EACH_CASE = 0.22


def secrets_in(text: str) -> Iterator[Span]:
    for pattern in (*NAMED_PATTERNS, *PATTERNS):
        for found in pattern.finditer(text):
            group = "quoted" if found["secret"] is None else "secret"
            is_named = "word" in pattern.groupindex
            if not NO_VALUE.fullmatch(found[group]) and (not is_named or _is_secret(found, group)):
                yield found.span(group)
    yield from (found.span() for found in VENDORS_TOKEN.finditer(text) if _is_opaque(found["rest"]))
    yield from (found.span() for found in PREFIXED.finditer(text) if _looks_random(found["rest"]))
    yield from (found.span() for found in BASE64.finditer(text) if _looks_random(found[0]))
    yield from (found.span() for found in HEX_KEY.finditer(text) if not _is_hash(found))


def _is_secret(found: re.Match[str], group: str) -> bool:
    """`token` and `key` are everyday words in a model's settings."""
    value, word, start = found[group], found["word"].lstrip("_-"), found.start("word")
    if group == "secret" and CODE.fullmatch(value):
        return False
    if re.match(r"(?i)pass[wp]|pw|secret|credential|\w+ ?key", word):
        return True
    before = QUALIFIER.search(found.string[max(0, start - 20) : start])
    qualifier = before[0] if before else ""
    if OF_A_SERVICE.fullmatch(qualifier):
        return True
    if OF_A_TOKENIZER.fullmatch(qualifier) or NUMBER.fullmatch(value):
        return False
    is_word = re.fullmatch(r"[a-z_]+", value) is not None
    if word.lower() == "token":
        return word.isupper() or not (value.isalpha() and len(value) < 8)
    return _is_opaque(value) or (word.isupper() and not is_word)


def _is_opaque(text: str) -> bool:
    """Whether it has a long part that is neither a word nor a number."""
    parts = (part for part in ALPHANUMERIC.findall(text) if len(part) >= 8 and not part.isdigit())
    return not all(map(READABLE.fullmatch, parts))


def _is_hash(found: re.Match[str]) -> bool:
    start, end = found.span()
    before = list(HINT.finditer(found.string, max(0, start - HINT_DISTANCE), start))
    hint = before[-1] if before else HINT.search(found.string, end, end + HINT_DISTANCE)
    return hint is not None and not hint["key"]


def _looks_random(text: str) -> bool:
    rarer_case = min(sum(map(str.isupper, text)), sum(map(str.islower, text)))
    return rarer_case >= LEAST_SHARE_OF_EACH_CASE * len(text)
