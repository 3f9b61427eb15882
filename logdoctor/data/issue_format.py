"""The YAML format of known issues. See docs/known-issues.md."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from logdoctor.data.profiles import FRAMEWORKS, PLATFORMS
from logdoctor.data.schedulers import SCHEDULERS
from logdoctor.data.variables import is_recorded
from logdoctor.errors import FormatError, suggestion

VERSION = "1"
SYSTEMS = ("linux", "windows", "wsl", "macos")
ANY = "*"
ID = re.compile(r"[A-Za-z0-9][\w.-]*")
MEMORY_BOUND = re.compile(r"([<>])\s*(\d+(?:\.\d+)?\s*[KMGT]iB)")


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _one_of(choices: Collection[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"{value!r} is none of {', '.join(choices)}")
        return value

    return AfterValidator(check)


def _matching(pattern: str | re.Pattern[str], expected: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"{value!r} is not {expected}")
        return value

    return AfterValidator(check)


def _version_range(text: str) -> str:
    try:
        SpecifierSet("" if text == ANY else text)
    except InvalidSpecifier:
        raise ValueError(f'{text!r} is not a version range, such as ">=2.6,<3"') from None
    return text


def _requirement(text: str) -> str:
    Requirement(text)  # raises a ValueError
    return text


def _recorded_variable(name: str) -> str:
    if not is_recorded(name):
        raise ValueError(f"logdoctor does not record {name}, since it may hold a secret")
    return name


StringList = Annotated[list[str], BeforeValidator(_as_list)]
Text = Annotated[str, Field(min_length=1)]
Id = Annotated[str, _matching(ID, "an id of letters, digits and dashes")]
VersionRange = Annotated[str, AfterValidator(_version_range)]
Requirements = Annotated[
    list[Annotated[str, AfterValidator(_requirement)]], BeforeValidator(_as_list)
]
VariableName = Annotated[str, _matching(r"[A-Za-z_]\w*", "the name of a variable")]
Url = Annotated[str, _matching(r"https?://[^\s<>\"]+", "an http or https address")]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _reject_unknown_keys(cls, data: object) -> object:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data if isinstance(data, dict) else ():
            if key not in keys:
                raise ValueError(f"unknown key {key}{suggestion(key, keys)}")
        return data


class Conditions(_Model):
    """The keys of `when`, which must all hold. A list needs only one match, except in `absent`."""

    framework: Annotated[list[Annotated[str, _one_of(FRAMEWORKS)]], BeforeValidator(_as_list)] = []
    platform: Annotated[list[Annotated[str, _one_of(PLATFORMS)]], BeforeValidator(_as_list)] = []
    scheduler: Annotated[list[Annotated[str, _one_of(SCHEDULERS)]], BeforeValidator(_as_list)] = []
    os: Annotated[list[Annotated[str, _one_of(SYSTEMS)]], BeforeValidator(_as_list)] = []
    packages: dict[str, VersionRange | None] = {}  # None: not installed
    capability: VersionRange | None = None
    driver: VersionRange | None = None
    cuda: VersionRange | None = None
    python: VersionRange | None = None
    variables: dict[Annotated[str, AfterValidator(_recorded_variable)], str | None] = {}
    free_memory: Annotated[str, _matching(MEMORY_BOUND, 'a bound, such as "<1 GiB"')] | None = None
    failed_in: Literal["program", "library"] | None = None
    present: StringList = []
    absent: StringList = []


class Replacement(_Model):
    old: Text
    new: str


class Fix(_Model):
    text: Text | None = None
    action: Id | None = None
    when: Conditions = Field(default_factory=Conditions)
    env: dict[VariableName, str | None] = {}
    xla_flag: Annotated[str, _matching(r"--xla_\S+", "an XLA flag")] | None = None
    commands: StringList = []
    install: Requirements = []
    upgrade: Annotated[str, AfterValidator(_requirement)] | None = None
    edit: Replacement | None = None
    use: str | None = None
    arguments: dict[str, str] = Field({}, alias="with")
    safe: bool | None = None

    @model_validator(mode="after")
    def _check_combination(self) -> Fix:
        if not (self.text or self.use):
            raise ValueError("text is missing")
        if sum(map(bool, (self.xla_flag, self.install, self.upgrade, self.use))) > 1:
            raise ValueError("only one of xla_flag, install, upgrade and use is allowed")
        return self


class Example(_Model):
    log: Text
    matches: bool = True
    machine: dict[str, Any] = {}  # as in a snapshot
    says: StringList = []  # texts that the finding must contain


class Issue(_Model):
    """The contents of one file."""

    version: Annotated[str, _one_of([VERSION])] = VERSION
    cause: Id
    title: Text
    explanation: Text
    references: Annotated[list[Url], BeforeValidator(_as_list)] = []
    grammar: Text | None = None
    # Each names a message of `grammars/`, alone or with the values that its fields may have.
    events: Annotated[list[str | dict[str, dict[str, StringList]]], BeforeValidator(_as_list)] = []
    when: Conditions = Field(default_factory=Conditions)
    severity: Literal["error", "warning", "info"] = "error"
    survivable: bool = False
    ignore_if_survived: bool = False
    confidence: Literal["certain", "likely", "possible"] = "certain"
    grade: Literal["specific", "generic", "vague", "fallout"] = "specific"
    alternatives: StringList = []
    check: Text | None = None
    supersedes: StringList = []
    fixes: list[Fix] = []
    examples: list[Example] = []

    @model_validator(mode="after")
    def _check_trigger(self) -> Issue:
        if not (self.grammar or self.events):
            raise ValueError("grammar is missing")
        return self


def validate(data: object) -> None:
    """Raise `FormatError` unless the data of a file is a valid `Issue`."""
    if not isinstance(data, dict):
        raise FormatError("expected keys such as cause, title and grammar")
    if data.get("version", VERSION) != VERSION:
        raise FormatError(f"version: this logdoctor reads version {VERSION}")
    try:
        Issue.model_validate(data)
    except ValidationError as error:
        raise FormatError(describe_validation_error(error)) from error


def describe_validation_error(error: ValidationError) -> str:
    """Return the first problem as `path.of.key: problem`."""
    first = error.errors()[0]
    keys = [str(key) for key in first["loc"] if "[" not in str(key)]  # not a union's branch
    problem = "is missing" if first["type"] == "missing" else first["msg"]
    problem = problem.removeprefix("Value error, ")
    return f"{'.'.join(keys)}: {problem}" if keys else problem
