"""Whatever a player types, a real parser reads it back as the same plain text."""

import mwparserfromhell
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mwparserfromhell.nodes import HTMLEntity, Text

from mushgm.export import markup

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [
    *"\\`*_[](){}#<>&~|$^-+=:;!'\"./@ 1a",
    *["''", "[[", "]]", "{{", "}}", "{|", "----", "```", "<b>", "<!--", "-->", "&amp;", "&#60;"],
    *["[OOC]", "http://x.test", "mailto:a@x.test", "//x.test", "<nowiki>", "1.", "2)", "é", "剣"],
]
lines = st.lists(st.sampled_from(PIECES), min_size=1).map("".join).map(str.strip).filter(bool)


@settings(max_examples=500)
@given(lines)
@example("![x](http://x.test/a.png)")
@example("[x]: http://x.test")
def test_markdown_reads_back_as_one_plain_paragraph(line):
    opening, inline, _ = MARKDOWN.parse(markup.markdown(line))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", line)]


@settings(max_examples=500)
@given(lines)
@example("[[OOC]]")
@example("#REDIRECT [[Main Page]]")
def test_wikitext_reads_back_as_plain_text(line):
    parsed = mwparserfromhell.parse(markup.wiki(line))
    assert {type(node) for node in parsed.nodes} <= {Text, HTMLEntity}
    assert parsed.strip_code() == line


@pytest.mark.parametrize("magic", ["~~~", "__NOTOC__", "ISBN 0306406152", "RFC 854", "PMID 1"])
def test_wiki_magic_that_the_parser_does_not_model_is_broken_up(magic):
    assert magic not in markup.wiki(f"see {magic} now")


@pytest.mark.parametrize("link", ["http://x.test", "WWW.x.test", "a@x.test", ":smile:"])
def test_bare_links_of_github_markdown_are_broken_up(link):
    assert link not in markup.markdown(f"see {link} now")


def test_ordinary_prose_is_left_alone():
    prose = 'Ann says, "It\'s late - we go at 5:30, or not at all!" (She means it.) Then: silence.'
    assert markup.markdown(prose) == prose
    assert markup.wiki(f"[OOC] {prose}") == f"[OOC] {prose}"
    assert markup.markdown("Ann rolls 2d6+4: 11.") == "Ann rolls 2d6+4: 11."
