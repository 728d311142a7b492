"""A terminal's colours, as the letters that every MUSH's ansi() takes."""

import re

_CODE = re.compile(r"\x1b\[([0-9;]*)m")
_RESET = "\x1b[0m"
_HUES = "xrgybmcw"
_LETTERS = (
    {"1": "h", "4": "u", "5": "f", "7": "i"}
    | {str(30 + number): hue for number, hue in enumerate(_HUES)}
    | {str(40 + number): hue.upper() for number, hue in enumerate(_HUES)}
    | {str(90 + number): f"h{hue}" for number, hue in enumerate(_HUES)}
)
# One of 256 colours, or of millions, is a single code. Hosts do not agree on how to write those.
_ONE_CODE = re.compile(r"[34]8;5;\d+|[34]8;2(?:;\d+){3}|\d+")


def runs(line: str) -> list[tuple[str, str]]:
    """The letters and the text of each stretch of a rendered line. Plain text has no letters."""
    if _RESET not in line:  # The renderer closes every colour that it opens.
        return [("", line)]
    first, *rest = _CODE.split(line)
    found, letters = [("", first)], ""
    for codes, text in zip(rest[::2], rest[1::2], strict=True):
        for code in _ONE_CODE.findall(codes or "0"):
            letters = "" if code == "0" else letters + _LETTERS.get(code, "")
        found.append((letters, text))
    return [(letters, text) for letters, text in found if text] or [("", "")]


def uncoloured(line: str) -> str:
    return "".join(text for _, text in runs(line))
