"""Find tokens, keys and passwords in a line, by their format or by the text before them.

Two rules hold for every pattern here. It must not depend on a particular digit, because
`patterns.py` replaces every digit with 2 before searching. And a repetition that can backtrack
must have an upper bound, so that a long line takes linear time.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

Span = tuple[int, int]

MIN_SECRET_LENGTH = 6  # a shorter secret matches other text by chance

# The last word of a variable, option or field that may hold a secret.
SECRET_WORD = (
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
# A value after such a name: `token=VALUE`, `--token VALUE` or `setenv TOKEN VALUE`.
AFTER_NAME = (
    rf"{SECRET_WORD}(?:{QUOTE}\]?)? *(?::|=>?) *(?![:=]){VALUE}",
    rf"--[\w-]{{0,40}}{SECRET_WORD}{GAP}(?!-){VALUE}",
    r"""(?:setenv |set -gx |ENV |(?:putenv|setdefault)\(["'])"""
    rf"\w{{0,40}}{SECRET_WORD}{GAP}{VALUE}",
)
ARGUMENTS = r"\b[^|;&]{0,200}?[ \"']"
# A value whose position in a command, an HTTP header or a URL makes it a secret.
BY_POSITION = (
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
VENDOR_PREFIXES = (
    r"hf_|api_org_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|cbt|ptt)-|sk-|[sr]k_(?:live|test)_|sk_"
    r"|xox[abeprs]-|xapp-|nvapi-|pypi-Ag|npm_|dckr_pat_|wandb_v\d_|gsk_|r\d_|xai-|pplx-|fw_|csk-"
    r"|tgp_v\d_|lsv\d_|ls__|pcsk_|tvly-|rpa_|dapi|do[opr]_v\d_|hvs\.|whsec_|KGAT_|GOCSPX-|SG\."
    r"|AKIA|ASIA|AIza|ya\d\d\."
)
BY_FORMAT = (
    r"\b(?P<secret>hf_[A-Za-z]{20,})",
    r"\b(?P<secret>eyJ[\w-]{8,}(?:\.[\w-]+)*)",
    r"PRIVATE KEY-----(?!$)\s*(?P<secret>[^-]+)",
)
PATTERNS = [
    *(re.compile(pattern, re.IGNORECASE) for pattern in (*AFTER_NAME, *BY_POSITION)),
    *map(re.compile, BY_FORMAT),
]
VENDOR_TOKEN = re.compile(rf"\b(?:{VENDOR_PREFIXES})(?P<rest>[\w.-]{{11,}}\w)")
# Any other service's token: a short prefix and a long random string.
PREFIXED_TOKEN = re.compile(
    r"(?<![\w./-])[a-z][a-z\d]{1,9}[_-](?P<rest>[A-Za-z\d]{32,})(?![\w.-]\w)"
)
PLACEHOLDER = re.compile(
    r"(?:none|null|true|false|\*+(?:redacted\*+)?|\$\{?\w+\}?|\{\w*\}|<[\w|/]+>|\[[A-Z]+\])?[)\]}.]*",
    re.IGNORECASE,
)

# The word before `token` or `key` in a name, such as `pad` or `api`.
QUALIFIER = re.compile(r"[A-Za-z\d]*(?=[ _-]?$)")
TOKENIZER_QUALIFIER = re.compile(
    r"(?i)[be]os|eot|eod|pad|padding|unk|sep|cls|mask|start|end|stop|next|last|first|per|max|min"
    r"|num|new|special|image|video|audio|class|blank|unexpected|placeholder|initializer"
)
SERVICE_QUALIFIER = re.compile(
    r"(?i)api|access|account|secret|private|licen[cs]e|auth|app|client|master|encryption|signing"
    r"|subscription|service|wandb|openai|anthropic|hf|comet|neptune|kaggle|aws|azure|db|ssh"
)
# A value that is source code, as in `token=args.token`.
CODE = re.compile(
    r"(?:self|args|cfg|config|os|settings|tokenizer)\..*|[A-Za-z_][A-Za-z_.]*[(\[].*|\(.*"
    r"|[a-z_.]*(?:token|_key|credentials|auth)[)\]}]*|(?:password|str|bool|int)[)\]}]*"
)
NUMBER = re.compile(r"-?\d{1,6}(?:\.\d+)?[a-z]{0,2}[)\]}.]*")
READABLE = re.compile(r"[A-Z]?[a-z]{2,15}(?:[A-Z][a-z]{2,15})*\d{0,3}")
ALPHANUMERIC = re.compile(r"[A-Za-z\d]+")

# A W&B key looks like a commit hash, so the words near it decide.
HEX_KEY = re.compile(r"(?<![\w/@+.-])(?:local-)?[0-9a-f]{40}(?![\w/])")
HEX_HINT = re.compile(
    r"(?i)(?P<key>key|token|secret|passw|login)"
    r"|commit|git|sha|hash|rev\b|revision|\bref|head|branch|checkout|version|checksum|digest|build"
)
MAX_HINT_DISTANCE_CHARS = 80
# At least 40 characters, the length of an AWS secret key, which is the shortest such key.
BASE64 = re.compile(r"(?<![\w+/.-])[A-Za-z0-9+][A-Za-z0-9+/]{39,}={0,2}(?![\w.-])")
# Random base64 is about 40% upper case and 40% lower case. Names and paths are mostly one case.
MIN_CASE_FRACTION = 0.22


def find_secrets(text: str) -> Iterator[Span]:
    """Yield the position of each secret. The positions may overlap."""
    for pattern in PATTERNS:
        for match in pattern.finditer(text):
            group = "quoted" if match["secret"] is None else "secret"
            if PLACEHOLDER.fullmatch(match[group]):
                continue
            if "word" not in pattern.groupindex or _is_named_secret(match, group):
                yield match.span(group)
    for match in VENDOR_TOKEN.finditer(text):
        if _has_unreadable_part(match["rest"]):
            yield match.span()
    for match in PREFIXED_TOKEN.finditer(text):
        if _looks_random(match["rest"]):
            yield match.span()
    yield from (match.span() for match in BASE64.finditer(text) if _looks_random(match[0]))
    yield from (match.span() for match in HEX_KEY.finditer(text) if not _is_hash(match))


def _is_named_secret(match: re.Match[str], group: str) -> bool:
    """Return True if the value in a match of AFTER_NAME is a secret.

    The name alone does not decide, since `token` and `key` are common in a model's settings.
    """
    value, word, start = match[group], match["word"].lstrip("_-"), match.start("word")
    if group == "secret" and CODE.fullmatch(value):
        return False
    if re.match(r"(?i)pass[wp]|pw|secret|credential|\w+ ?key", word):
        return True
    before = QUALIFIER.search(match.string[max(0, start - 20) : start])
    qualifier = before[0] if before else ""
    if SERVICE_QUALIFIER.fullmatch(qualifier):
        return True
    if TOKENIZER_QUALIFIER.fullmatch(qualifier) or NUMBER.fullmatch(value):
        return False
    if word.lower() == "token":
        return word.isupper() or not (value.isalpha() and len(value) < 8)
    is_lower_case_word = re.fullmatch(r"[a-z_]+", value) is not None
    return _has_unreadable_part(value) or (word.isupper() and not is_lower_case_word)


def _has_unreadable_part(text: str) -> bool:
    """Return True if the text has a long part that is neither a word nor a number."""
    parts = (part for part in ALPHANUMERIC.findall(text) if len(part) >= 8 and not part.isdigit())
    return not all(map(READABLE.fullmatch, parts))


def _is_hash(match: re.Match[str]) -> bool:
    """Return True if the last hint before the match, or else the first after it, means a hash."""
    text, (start, end) = match.string, match.span()
    before = list(HEX_HINT.finditer(text, max(0, start - MAX_HINT_DISTANCE_CHARS), start))
    hint = before[-1] if before else HEX_HINT.search(text, end, end + MAX_HINT_DISTANCE_CHARS)
    return hint is not None and not hint["key"]


def _looks_random(text: str) -> bool:
    rarer_case = min(sum(map(str.isupper, text)), sum(map(str.islower, text)))
    return rarer_case >= MIN_CASE_FRACTION * len(text)
