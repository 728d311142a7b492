"""The five formats. Each writes a log in small pieces, so a long one is never held whole."""

import json
from collections.abc import Callable, Iterator
from unicodedata import category

from attrs import frozen

from mushgm.store.journal import Entry
from mushgm.text.messages import Kind

from . import markup
from .html import templates
from .log import Log, iso_time

_OWN_LINES = frozenset({Kind.ROLL, Kind.BOOKS, Kind.CHALLENGE})
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def _text(log: Log) -> Iterator[str]:
    yield f"{log.title}\n"
    yield from (f"{name}: {value}\n" for name, value in log.facts.items())
    after_pose = True
    for entry in log.entries():
        if entry is None:
            yield ""
            continue
        is_pose = entry.kind == Kind.POSE
        gap = "\n" if is_pose or after_pose else ""
        after_pose = is_pose
        yield f"{gap}{_with_dice(entry)}\n"


def _wiki(log: Log) -> Iterator[str]:
    yield f"== {markup.wiki(log.title)} ==\n"
    yield from (f"* '''{name}:''' {markup.wiki(value)}\n" for name, value in log.facts.items())
    yield from _blocks(log, markup.wiki, line_break="<br />", inset=": ", inset_gap="")


def _markdown(log: Log) -> Iterator[str]:
    yield f"# {markup.markdown(log.title)}\n\n"
    yield from (f"- **{name}:** {markup.markdown(value)}\n" for name, value in log.facts.items())
    yield from _blocks(log, markup.markdown, line_break="  \n", inset="> ", inset_gap=">\n")


def _blocks(
    log: Log, escape: Callable[[str], str], *, line_break: str, inset: str, inset_gap: str
) -> Iterator[str]:
    """Players' words as paragraphs, and mushgm's own lines inset, as no player's can be."""
    after_own = False
    for entry in log.entries():
        own = entry is not None and entry.kind in _OWN_LINES
        paragraphs = _paragraphs(_with_dice(entry), at_indents=not own) if entry else []
        piece = ""
        for lines in paragraphs:
            piece += inset_gap if own and after_own else "\n"
            piece += f"{inset if own else ''}{line_break.join(map(escape, lines))}\n"
            after_own = own
        yield piece


def _paragraphs(text: str, *, at_indents: bool) -> list[list[str]]:
    """A writer's indent begins a paragraph. It goes, since both markups would take it for code."""
    paragraphs: list[list[str]] = [[]]
    for line in text.splitlines():
        if not line.strip() or (at_indents and line[0].isspace()):
            paragraphs.append([])
        if line.strip():
            paragraphs[-1].append(line.strip())
    return [lines for lines in paragraphs if lines]


def _html(log: Log) -> Iterator[str]:
    return templates().get_template("log.html").generate(log=log)


def _json(log: Log) -> Iterator[str]:
    record = log.reader.scene.record
    head = {
        "version": 1,
        "title": log.title,
        "started": iso_time(record.started),
        "ended": None if record.ended is None else iso_time(record.ended),
        "gms": log.gms,
        "cast": log.cast,
    }
    yield _to_json(head).removesuffix("}") + ', "lines": ['
    comma = ""
    for entry in log.entries():
        if entry is None:
            yield ""
            continue
        line = {
            "time": iso_time(entry.at),
            "author": log.reader.name(entry.author),
            "kind": entry.kind,
            "text": entry.text,
            "dice": entry.detail,
        }
        yield f"{comma}\n{_to_json(line)}"
        comma = ","
    yield "\n]}\n"


def _with_dice(entry: Entry) -> str:
    return f"{entry.text} (dice: {entry.detail})" if entry.detail else entry.text


@frozen
class Format:
    label: str
    extension: str
    media_type: str
    write: Callable[[Log], Iterator[str]]

    def file_name(self, log: Log) -> str:
        """The title's letters and digits, in any script. Accents and vowel signs stay on."""
        kept = (c if category(c)[0] in "LMN" else " " for c in log.title.lower())
        words = "".join(kept).split()[:8] or [f"scene-{log.reader.scene.id}"]
        return f"{'-'.join(words)}.{self.extension}"


FORMATS = {
    "text": Format("Plain text", "txt", "text/plain", _text),
    "wiki": Format("MediaWiki", "wiki", "text/plain", _wiki),
    "markdown": Format("Markdown", "md", "text/plain", _markdown),
    "html": Format("Web page", "html", "text/html", _html),
    "json": Format("JSON", "json", "application/json", _json),
}
