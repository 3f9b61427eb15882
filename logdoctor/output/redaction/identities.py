"""Find user names, host names and IP addresses in a line, by the text around them.

Two rules hold for every pattern here. It must not depend on a particular digit, because
`patterns.py` replaces every digit with 2 before searching. And a repetition that can backtrack
must have an upper bound, so that a long line takes linear time.
"""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Iterable, Iterator

from logdoctor.output.redaction.credentials import Span
from logdoctor.output.redaction.vocabulary import is_common

# Home folders that `paths.py` does not find. A Windows user name may hold spaces.
HOMES = (
    r"""[\\/]Users[\\/]{1,4}(?P<name>[^\\/\s"':]{1,40}(?:[ '][^\\/\s"':]{1,40}){1,3})[\\/]""",
    r"""(?i:\\Users)\\{1,4}(?P<name>[^\\/\s"':,;]{0,40}\w(?: [A-Z][a-z]+\b)*)""",
    r"(?:/torchinductor_|/pytest-of-|/home-|(?<![\w~])~(?=[a-z][\w.-]{0,40}/))(?P<name>[\w.-]+)",
)
LOGIN = r"[\w.-]{0,40}\w"
EQUALS = r"""["']?\]?[ \t]{0,40}[=:][ \t]{0,40}["']?"""  # between a label and its value
ARGUMENT = r"""(?:[ =]|["'], ?["'])"""
# The end of a field. Without it, `user: what is ...` in a chat transcript would give a name.
FIELD_END = r"""(?=$|["',;)}|(/]|\s\s|\s[(|]|\s[\w ]{1,20}[:=]|\s$)"""
USER_LABEL = r"(?i:(?<![a-z])(?:user(?:[_ ]?(?:name|id))?|logname|owner))"
GROUP_LABEL = r"(?i:(?<![a-z])(?:entity|account))"
USERS = (
    rf"""{USER_LABEL}=["']?(?P<name>{LOGIN})(?![\w\[]|\((?!\d))""",
    rf"{USER_LABEL}{EQUALS}(?P<name>(?![A-Z][a-z]){LOGIN}){FIELD_END}",
    rf"--user(?:name)?{ARGUMENT}(?P<name>\w[\w.-]*)",
    rf"(?:logged in as:? |\b[Uu]ser [<'\"]|\b(?:submitted by|[Rr]unning as)(?: user)?:? )"
    rf"(?P<name>{LOGIN})",
    rf"User/Group: {{1,20}}(?P<name>{LOGIN})",
    rf"(?:^owner {{2,20}}|\buid=\d{{1,10}}\()(?P<name>{LOGIN})",
    rf"^[-dl][-rwxsStT]{{9}}[.+@]? +\d+ (?P<name>{LOGIN})",  # ls -l
    r"://(?P<name>[^\s/:@]{1,40})(?::(?!\d+/)\S{0,256})?@",
)
# Shared accounts: a scheduler's billing account, or a team at W&B, Comet or Neptune.
GROUPS = (
    rf"{GROUP_LABEL}{EQUALS}(?P<name>(?![A-Z][a-z]){LOGIN}){FIELD_END}",
    rf"(?:--(?:account|(?:wandb[_.-])?entity){ARGUMENT}|#(?:SBATCH|PBS) -A )(?P<name>\w[\w.-]*)",
    rf"User/Group: {{1,20}}{LOGIN} ?/ ?(?P<name>{LOGIN})",
    rf"logged in as: \S{{1,40}} \((?P<name>{LOGIN})\)",
    r"(?:(?<!docs\.)\bwandb\.ai|wandb: .{0,9}View .{0,200}?://[\w.:-]{1,80}|www\.comet\.(?:com|ml)"
    rf"|app\.neptune\.ai)/(?!authorize|settings|site\b|login|docs)(?P<name>{LOGIN})",
    rf"\bwandb agent (?P<name>{LOGIN})/[\w.-]{{1,80}}/\w",
)

NAME = r"[A-Za-z](?:[\w.-]{0,100}[A-Za-z0-9])?"
# A name with a digit, for positions where a host could be confused with an ordinary word.
NUMBERED = r"[a-z][a-z.-]{0,40}\d(?:[a-z\d.-]{0,60}[a-z\d])?(?!\w)"
RANGES = r"-?\[[\d,-]{1,2000}\]"
NODE = rf"{NAME}(?:{RANGES})?"
NUMBERED_NODE = rf"(?:[a-z][a-z\d-]{{0,40}}{RANGES}|{NUMBERED})"
HOST_SETTING = (
    r"(?i:host[_ ]?name|node[_ ]?name|node[_ ]?list|(?:master|head|coordinator|server)"
    r"[_ -](?:addr(?:ess)?|host|node)|rdzv[_-]endpoint|main_process_ip|cluster_?name|batchhost"
    r"|exec_vnode|allocnode:sid)"
)
HOST_LABEL = r"(?i:(?<![a-z])(?<!on )(?<!to )(?:hosts?|nodes?|machine|cluster)(?:\(s\))?)"
RUNS_ON = (
    r"(?i:\b(?:run(?:ning|s)?|start(?:ed|ing)|execut(?:ed|ing)|launch(?:ed|ing)|finished|ended"
    r"|allocated|scheduled|job(?: \S{1,20})?|pid \d{1,8}|rank \d{1,5}(?: of \d{1,5})?)"
    r"(?: at .{5,40}?)? on(?: the)?(?: compute)?(?: (?:host|node|machine|server)(?:s|\(s\))?)?)"
    r":? {1,8}['\"]?"
)
TLDS = (
    r"com|org|edu|gov|mil|local|localdomain|lan|corp|svc|hpc"
    r"|(?:ac|co|com|edu|gov|org|net|res)\.[a-z]{2}"
)
# These also end the names of modules and attributes, as in `scipy.io`.
AMBIGUOUS_TLDS = (
    "net|io|ai|cloud|internal|cluster"
    # Country codes that are neither a file extension nor a common attribute.
    "|au|be|br|ca|ch|cn|cz|de|dk|es|eu|fi|fr|gr|hk|hu|ie|il|it|jp|kr|mx|nl|no|nz|ru|se|sg|tw"
    "|uk|us"
)
MODULES = (
    "self|tf|tensorflow|torch|torchvision|jax|np|numpy|scipy|os|args|cfg|config|model|module"
    "|threading|sklearn|pandas|ray"
)
LABEL = r"\w[\w-]{0,62}\."
DOMAIN = (
    rf"(?:(?:{LABEL}){{1,8}}(?:{TLDS})|(?=[\w.]{{0,62}}[\d-]|{LABEL}{LABEL})(?=[\d.-]*[a-z])"
    rf"(?:{LABEL}){{1,8}}(?:{AMBIGUOUS_TLDS}))(?![\w(-]|\.\w)"
)
# Any name in these positions is a host.
HOSTS = (
    r"://(?:[^\s/]{0,256}@|[^\s/:]{0,40}:(?!\d+/)[^\s@]{1,256}@)?(?P<name>\w(?:[\w.-]{0,200}\w)?)",
    rf"""(?<![a-z])(?i:host)(?:=|["']: ?["']| {{2,20}}: )["']?(?P<name>{NAME})""",
    rf"{HOST_SETTING}{EQUALS}\(?(?P<name>{NODE}(?:,{NODE})*)",
    rf"--(?:{HOST_SETTING}|host|exclude(?={ARGUMENT}{NUMBERED_NODE})){ARGUMENT}(?P<name>{NODE})",
    rf"(?<![\w.-])(?!(?:{MODULES})\.)(?P<name>{DOMAIN})",
    rf"\*\*\* (?:JOB|STEP) \S{{1,40}} ON (?P<name>{NAME})",
    rf"\bsrun: (?:error|launch/slurm): (?P<name>{NODE}(?:,{NODE}){{0,40}}): tasks? \d",
    rf"(?:on this host \(|(?:host(?:\(s\))?|cluster) <(?:\d+\*)?|slurmstepd-)(?P<name>{NAME})",
    rf"<\d{{1,4}}\*(?P<name>{NAME})>",  # LSF's further hosts
    rf"\b(?:peer |connect to \(?)(?P<name>{NAME})(?=<|[:,] ?\d)",
    rf"(?<![\w.-])(?P<name>{NAME})(?=:\d+:\d+ (?:\[\d|NCCL)|<\d+>)",
    rf"\b(?:Linux|Darwin) (?!version|kernel)(?P<name>{NAME}) \d+\.\d+\.\d",  # uname -a
    r"\btfevents\.\d{1,12}\.(?P<name>[\w-]{1,63}(?:\.[A-Za-z][\w-]{1,62}){0,8})",
    rf"\b[A-Z][a-z]{{2}}\d\d_\d\d-\d\d-\d\d_(?P<name>{NAME})",  # TensorBoard's folder for a run
    rf"\bThe node '(?P<name>{NAME})_\d{{1,8}}_\d{{1,4}}'",  # torchrun
    rf"^[A-Z][a-z]{{2}} [ \d]\d \d\d:\d\d:\d\d (?P<name>{NAME}) [\w.-]{{1,40}}(?:\[\d+\])?: ",
    rf"(?i:job[ _]?id){EQUALS}\d{{1,12}}(?:\[\d*\])?\.(?P<name>{NAME})",  # PBS
    rf"^hostname {{2,20}}(?P<name>{NAME})$",  # SGE's qacct
    r"\b(?P<name>ip-\d{1,3}(?:-\d{1,3}){3})\b",
)
# These positions can also hold a device or a common word, which `_may_be_host` rules out.
LIKELY_HOSTS = (
    rf"{HOST_LABEL}{EQUALS}(?P<name>{NUMBERED_NODE}(?:(?:/[\d*-]{{1,9}})?[,+ ] ?{NUMBERED_NODE})*)",
    rf"{HOST_LABEL}{EQUALS}(?P<name>{NAME}){FIELD_END}",
    rf"{RUNS_ON}(?P<name>{NUMBERED_NODE}(?:[, ]{NUMBERED_NODE})*)",
    rf"{RUNS_ON}(?P<name>{NAME})(?=\.?\s?$| at | with | device |,)",
    rf"\b(?:[Nn]odes?|[Hh]ost|machine|reach|resolve|connect(?:ing|ion)? to|ssh):? '?"
    rf"(?P<name>{NUMBERED_NODE})",
    r"(?<![\w./-])(?P<name>[a-z][a-z-]{0,40}\d[a-z\d-]{0,40}):\d{4,5}\b",
    r"(?:^|(?<=\s))\[(?P<name>[a-z][a-z\d-]{2,62}):\d{5,8}(?::\d[ :\d]{0,12})?\]",  # MPI
)
NOT_A_HOST = re.compile(
    r"(?i)(?:cuda|[cgt]pu|rank|device|fold|epoch|step|layer|python|cifar|float|[bf]{1,2}p?|int)"
    r"-?(?:\d|\d\.\d+|(?<![gc]pu)(?<!pu-)\d+)|(?:[ahvlpt]|rtx|gtx|mi)-?\d{1,4}[a-z]?(?:-\d+gb?)?"
    r"|x\d\d|arm\d\d"
)
USER_AT_HOST = re.compile(
    r"(?<![\w.+@-])(?P<user>\w[\w.+-]{0,63})(?::[^\s/@]{1,64})?"
    r"@(?P<host>[A-Za-z][\w-]{0,62}(?:\.[\w-]{1,63}){0,8})(?![\w(@-]|\.\w)"
)
REVISION = re.compile(r"v\d[\d.]*|[0-9a-f]{7,}|sha\d+|plt|[A-Z][A-Z_]+[\d.]*|.*\.m?T")
HOME_PATTERNS = [re.compile(pattern) for pattern in HOMES]
USER_PATTERNS = [re.compile(pattern) for pattern in USERS]
GROUP_PATTERNS = [re.compile(pattern) for pattern in GROUPS]
HOST_PATTERNS = [re.compile(pattern) for pattern in HOSTS]
LIKELY_HOST_PATTERNS = [re.compile(pattern) for pattern in LIKELY_HOSTS]
LISTED_NODE = re.compile(rf"(?<![\w*-]){NODE}")
WHOLE_DOMAIN = re.compile(rf"{DOMAIN}|(?:{LABEL})+(?:{AMBIGUOUS_TLDS})")

# Public sites that messages link to or download from. They do not identify the user.
PUBLIC_SITE = re.compile(
    r"(?:[\w-]+\.)*(?:(?:pytorch|tensorflow|python|openxla|numpy|scipy|pydata|pypi|pythonhosted"
    r"|anaconda|conda-forge|scikit-learn|matplotlib|llvm|gnu|kernel|apache|arxiv|doi|wikipedia"
    r"|open-mpi|opencv|hdfgroup|mlflow|jupyter|mozilla|mongodb|debian|w\d)\.org"
    r"|(?:nvidia|amd|intel|schedmd|anaconda|docker|ubuntu|microsoft|apple|google|kaggle|openai"
    r"|stackoverflow|githubusercontent|comet)\.com|(?:readthedocs|github|keras|ray|kubernetes|pypa"
    r"|conda|docker|nvcr|ghcr)\.io|(?:vllm|lightning|deepspeed|wandb|neptune|onnxruntime|sglang)\.ai"
    r"|(?:jax|pydantic)\.dev|huggingface\.co|hf\.co|wandb\.me|hydra\.cc|astral\.sh)"
    r"|github\.com|gitlab\.com|storage\.googleapis\.com|aka\.ms|bit\.ly|goo\.gle?|localhost"
)
# Any other project's documentation, which is not on a university's or an internal domain.
DOCUMENTATION_SITE = re.compile(
    r"docs?\.[\w-]+\.(?:org|io|dev|ai|com|rs|sh)(?![\w.-]\w)"
    r"|(?:www\.)?[\w-]+\.(?:org|io|dev|ai|com|net)/(?:[\w.-]+/){0,3}?"
    r"(?:docs?|documentation|manual|guides?|faq|stable|latest)\b"
)
NOT_A_NAME = re.compile(r"None|null|[Tt]rue|[Ff]alse|ipv\d|[\d.]+|[A-Z]+(?:_[A-Z]+)+")
CODE = re.compile(
    rf"(?:{MODULES}|socket|platform|getpass)\..*|host(?:name)?|user(?:_?name)?|entity"
)

IPV4 = r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d|-(?:py|cp)\d|\.dist-info)"
# One group must have all four digits, so that a slice such as [1::2] does not match.
IPV6 = r"(?<![\w:])(?=[0-9a-f:]{0,30}[0-9a-f]{4}:)[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}(?![\w:])"
ADDRESS = re.compile(f"{IPV4}|{IPV6}", re.IGNORECASE)
# A version such as 8.9.2.26 looks like an IPv4 address, so the text before it decides.
BEFORE_A_VERSION = re.compile(
    r"(?i)(?:(?:version|(?:nvidia|opencv|types)[\w-]*|cudnn|cublas|tensorrt)[\s:=('\"-]+|[=<>~]=)$"
)
MAX_VERSION_DISTANCE_CHARS = 60


def find_homes(text: str) -> Iterator[Span]:
    """Yield the position of the user name in each home folder that matches HOMES."""
    return _find_names(HOME_PATTERNS, text)


def find_users(text: str) -> Iterator[Span]:
    yield from _find_names([*HOME_PATTERNS, *USER_PATTERNS], text)
    yield from (match.span("user") for match in _find_user_at_host(text) if match["user"] != "git")


def find_groups(text: str) -> Iterator[Span]:
    return _find_names(GROUP_PATTERNS, text)


def find_hosts(text: str) -> Iterator[Span]:
    spans = list(_find_names(HOST_PATTERNS, text))
    spans += [match.span("host") for match in _find_user_at_host(text)]
    for start, end in _find_names(LIKELY_HOST_PATTERNS, text):
        if _may_be_host(text[start:end]):
            spans.append((start, end))
    for start, end in spans:
        if PUBLIC_SITE.fullmatch(text, start, end):
            continue
        if DOCUMENTATION_SITE.match(text, start, end + 200):  # this also reads the URL's path
            continue
        if re.search("[,+ ]", text[start:end]):  # a list of nodes
            yield from (node.span() for node in LISTED_NODE.finditer(text, start, end))
        else:
            yield start, end


def find_addresses(text: str) -> Iterator[Span]:
    """Yield the position of each IP address, except for loopback and unspecified ones."""
    for match in ADDRESS.finditer(text):
        try:
            address = ipaddress.ip_address(match[0])
        except ValueError:
            continue
        end = match.start()
        is_version = BEFORE_A_VERSION.search(text, max(0, end - MAX_VERSION_DISTANCE_CHARS), end)
        if not (address.is_loopback or address.is_unspecified or is_version):
            yield match.span()


def expand_node_list(node_list: str) -> Iterator[str]:
    """Yield each name in a Slurm node list such as `gpu[01-03,07]`."""
    prefix, _, ranges = node_list.partition("[")
    for first, last in re.findall(r"(\d{1,9})(?:-(\d{1,9}))?", ranges):
        for number in range(int(first), int(last or first) + 1):
            yield f"{prefix}{number:0{len(first)}}"


def _find_names(patterns: Iterable[re.Pattern[str]], text: str) -> Iterator[Span]:
    for pattern in patterns:
        for match in pattern.finditer(text):
            if not (NOT_A_NAME.fullmatch(match["name"]) or CODE.fullmatch(match["name"])):
                yield match.span("name")


def _may_be_host(name: str) -> bool:
    has_digit = any(map(str.isdigit, name))
    return not NOT_A_HOST.fullmatch(name) and (has_digit or not is_common(name))


def _find_user_at_host(text: str) -> Iterator[re.Match[str]]:
    """Yield each `user@host`, but not a matrix product, `Recall@K` or `package@revision`."""
    for match in USER_AT_HOST.finditer(text):
        user, host = match["user"], match["host"]
        is_prompt = text.startswith((":~", ":/", " ~"), match.end())
        is_numbered = re.fullmatch(r"[a-z-]{3,}\d.*|.*-\d.*", host)
        is_code = min(len(user), len(host)) < 3 or is_common(host) or re.search("_|.[A-Z]", host)
        is_host = not REVISION.fullmatch(host) and (is_numbered or not is_code)
        if is_prompt or is_host or WHOLE_DOMAIN.fullmatch(host):
            yield match
