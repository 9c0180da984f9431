"""A site file's `crawl` section: how far, how gently and as whom the site is crawled."""

import os
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr

from newsloom.errors import InputError
from newsloom.templates.layouts import Section, as_list

_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_DURATION = re.compile(r"(\d+(?:\.\d+)?) *([a-z]+?)s?")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_TEN_YEARS = 3650 * _UNITS["day"]


def _seconds(value: Any) -> Any:
    if not isinstance(value, str) or not (written := _DURATION.fullmatch(value.strip().lower())):
        return value
    for unit, seconds in _UNITS.items():
        if unit.startswith(written[2]):
            return float(written[1]) * seconds
    raise ValueError(f"{value!r} is not a time such as 90, 30s, 15m, 6h or 2d")


Seconds = Annotated[float, BeforeValidator(_seconds), Field(ge=0, le=_TEN_YEARS)]
Secrets = dict[Annotated[str, Field(pattern=r"^[\w!#$%&'*+.^`|~\[\]-]+$")], SecretStr]


class CrawlSettings(Section):
    max_pages: int = Field(default=200, ge=1)
    max_depth: int = Field(default=3, ge=0, le=1000)
    max_list_pages: int = Field(default=20, ge=1)
    delay: Seconds = 1.0
    timeout: Seconds = Field(default=30.0, gt=0)
    time_limit: Seconds = Field(default=900.0, gt=0)
    revisit: Annotated[tuple[Seconds, ...], BeforeValidator(as_list), AfterValidator(lambda t: tuple(sorted(t)))] = (
        6 * _UNITS["hour"],
        2 * _UNITS["day"],
    )
    proxy: SecretStr | None = None
    headers: Secrets = Field(default_factory=dict)
    cookies: Secrets = Field(default_factory=dict)


def reveal(secret: SecretStr, key: str) -> str:
    """With each ${NAME} filled in from the environment. No message repeats the value."""
    try:
        value = _VARIABLE.sub(lambda name: os.environ[name[1]], secret.get_secret_value()).strip()
    except KeyError as error:
        raise InputError(f"crawl.{key} needs the environment variable {error.args[0]}") from None
    if not value.isprintable():
        raise InputError(f"crawl.{key} has a line break or another control character in it")
    return value
