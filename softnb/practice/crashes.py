"""Advice on the usual Python errors, by the rules in `crashes.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path


def advice_on(error: str, code: str) -> tuple[str, bool]:
    """What usually causes `error` in `code`, a line or a part of one, and whether that is sure."""
    for rule in _rules():
        if (found := re.search(rule["error"], error)) and re.search(rule.get("code", ""), code):
            return found.expand(rule["advice"]), bool(rule.get("sure"))
    return "", False


@cache
def _rules() -> list[dict[str, str]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["rule"])
