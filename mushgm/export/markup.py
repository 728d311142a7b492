"""Keeping players' text as text in Markdown and MediaWiki.

Only what could be read as markup is escaped, so the source stays pleasant to edit. Each
function takes one line with no space at either end.
"""

import re

# Each pattern takes one character that may need escaping, and then looks around it. Starting with
# a plain set lets the regex engine skim ordinary prose.
_MARKDOWN = re.compile(
    r"""
    [-+=:.\\`*_\[\]{}\#<>&~|$^@] (?:
        (?<![-+=:.])                          # always
      | (?<=^[-+=:])                          # a list, rule, underline or table
      | (?<=\D:)(?=\S) | (?<=:)(?=/)          # a bare link or :emoji:, but not a time
      | (?<=[Ww]{3}\.)
    )""",
    re.VERBOSE,
)
_NUMBERED_ITEM = re.compile(r"\A(\d+)([.)])")
# The backslash escapes that every dialect knows. Older ones would show any other backslash.
_MARKDOWN_BACKSLASHED = frozenset("\\`*_[]{}#+-.)")

_WIKI = re.compile(
    r"""
    [-*\#:;!'_\[\]NDC<>&{}|=~] (?:
        (?<=[<>&{}|=~])                       # always
      | (?<=\[)(?!OOC\]) | (?<=\])(?<!\[OOC\])
      | (?<=^[-*\#:;!'])                      # a list, rule or table
      | (?<=')(?='|$)                         # italics, alone or with a neighbour's quotes
      | (?<=_)(?=_)                           # __NOTOC__
      | (?<=\D:)(?=\S) | (?<=:)(?=/)          # a bare link, but not a time
      | (?<=ISBN) | (?<=PMID) | (?<=RFC)      # a magic link
    )""",
    re.VERBOSE,
)
_NAMED_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def markdown(line: str) -> str:
    escaped = _MARKDOWN.sub(_backslash_or_entity, line)
    return _NUMBERED_ITEM.sub(r"\1\\\2", escaped) if line[:1].isdigit() else escaped


def wiki(line: str) -> str:
    return _WIKI.sub(_entity, line)


def _backslash_or_entity(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in _MARKDOWN_BACKSLASHED else _entity(match)


def _entity(match: re.Match[str]) -> str:
    return _NAMED_ENTITIES.get(match[0]) or f"&#{ord(match[0])};"
