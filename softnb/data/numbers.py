"""Numbers as people write them: 5.1, 5,1, 1 200, (5), 12%, NA."""

import re

# A class may well be called "none" or "-", so a label is missing in fewer ways than a number.
NO_LABEL = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"})
NO_NUMBER = NO_LABEL | {"na", "n.a.", "NAN", "None", "none", "missing", "-", "--", "–", "—", "."}
NO_NUMBER |= {"#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", ":"}

Number = re.Match[str]
_DIGITS = r"(?=[{0}]?\d)(?:\d*|[1-9]\d?\d?(?:[\s'’{1}]\d\d\d?)*[\s'’{1}]\d\d\d)(?:[{0}]\d*)?"
number = re.compile(
    r"(?P<sign>[-+−–]?|(?P<outer>[$€£¥]?)\s?(?P<bracket>\())"
    r"(?P<currency>[$€£¥]?)\s?(?P<inner_sign>[-+−]?)"
    rf"(?P<digits>{_DIGITS.format('.', ',')}|(?P<comma>{_DIGITS.format(',', '.')}))"
    r"(?:[eE](?P<power>[-+]?\d+))?\s?(?P<unit>|[%$€£°]|°?[^\W\d_]{1,4}[²³]?)"
    r"(?P<end>(?(bracket)\)|-?))"
).fullmatch
_TWO_MEANINGS = re.compile(r"[1-9]\d?\d?[.,]\d\d\d")


def unit(it: Number) -> str:
    return (it["outer"] or "") + it["currency"] + it["unit"]


def own_mark(it: Number) -> str:
    """The decimal mark that a number is written with, or "" if either fits, as in 1,234."""
    if _TWO_MEANINGS.fullmatch(it["digits"]) and not it["power"]:
        return ""
    return "," if it["comma"] or (it["power"] and "," in it["digits"]) else "."


def value(it: Number, mark: str = ".") -> float:
    """What a number is worth. The table's decimal `mark` counts if it has none of its own."""
    if mark != "," and it[0].replace(".", "", 1).isdecimal():
        return float(it[0])
    whole, _, fraction = it["digits"].partition(own_mark(it) or mark or ".")
    size = float(f"{''.join(filter(str.isdecimal, whole))}.{fraction}e{it['power'] or 0}")
    return -size if (it["sign"] + it["inner_sign"] + it["end"]).strip("+") else size
