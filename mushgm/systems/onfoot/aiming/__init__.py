"""Which foe a player's own words aim their roll at.

A roll that is not aimed is put right with one command, but one that goes to the wrong foe changes
the fight. So a remark aims only if it has the shape of a declaration. Plain small talk changes
nothing, and anything in between withdraws an earlier aim at another foe.
"""

import re
from collections.abc import Sequence

from attrs import evolve, frozen

from . import vocabulary as english
from .clauses import Clause, Use, clauses_of, use_of
from .mentions import Word, is_english, names_of, words_of

# Characters. The rest of a remark is only searched for the names of other foes.
MAX_READ = 400

_WITHDRAWAL = re.compile(
    r"\b(?:never ?mind|nvm|(?:scratch|cancel|forget|ignore) that|chang\w+ (?:my mind|targets?)"
    r"|switch\w* targets?|the other (?:one|guy)|wrong (?:one|guy|target)|someone else instead"
    r"|(?:actually|wait) ,? ?no(?= [,.!]|$))(?!\w)"
)
_AT_A_STRANGER = frozenset({"at", "v", "vs", "versus", "against", "for", "on"}) | english.ATTACKS


@frozen
class Aim:
    """Where the roll is aimed once the words are said. Foes are given by their places."""

    foe: int | None
    named: bool = False  # These words named it.
    could_be: tuple[int, ...] = ()  # Why nothing is aimed at, if the words seemed meant to.


def aim(
    text: str,
    foes: Sequence[str],
    *,
    before: int | None = None,
    speaker: str = "",
    others: Sequence[str] = (),
    with_roll: bool = False,
) -> Aim:
    """Read a remark, or `with_roll` a roll's own note, in plain punctuation.

    `before` is the foe aimed at so far. `others` are the names of players and of fallen foes,
    which must not be taken for a foe's.
    """
    read = text if len(text) <= MAX_READ else text[:MAX_READ].rpartition(" ")[0]
    names = names_of((*foes, *others, speaker), len(foes))
    is_pose = read.startswith(":") and read[1:].lstrip()[:1].isalpha()
    words = names.marked(words_of(f"I {read[1:]}" if is_pose else read))
    clauses = clauses_of([_recast(word, len(foes), len(foes) + len(others)) for word in words])
    result = _weighed(_uses(clauses, with_roll), clauses, before)
    if result.foe is not None and not result.named and _withdraws(words, clauses):
        return Aim(None)
    if result.foe is not None and len(read) < len(text):
        rivals = {foe for foe in names.held_by(text[len(read) :]) if foe < len(foes)}
        if (rivals and result.foe not in rivals) or len(rivals) > 1:
            return Aim(None, could_be=tuple(sorted(rivals | {result.foe})))
    return result


def _recast(word: Word, foes: int, speaker: int) -> Word:
    """The speaker's name reads as "I", and that of anyone else who is no foe as "someone"."""
    standing = frozenset(foe for foe in word.foes if foe < foes)
    if standing or not word.foes:
        return evolve(word, foes=standing) if word.foes else word
    if word.is_everyday or word.text in english.ATTACKS:
        return Word(word.text, word.capital)
    return Word("i" if speaker in word.foes else "someone", capital=True)


def _uses(clauses: list[Clause], with_roll: bool) -> list[tuple[int, Word, Use]]:
    """Each mention, with its clause's place and what it is there for."""
    is_away = not with_roll and any(clause.has(english.AWAY) for clause in clauses)
    uses: list[tuple[int, Word, Use]] = []
    for index, clause in enumerate(clauses):
        following = clauses[index + 1] if index + 1 < len(clauses) else None
        previous = clauses[index - 1] if index and not clause.starts_sentence else None
        for at, word in enumerate(clause.words):
            use = use_of(clause, at, following, with_roll=with_roll) if word.foes else None
            if use is None:
                continue
            if use in (Use.AIMS, Use.MAY_AIM, Use.SCENERY):
                is_bare = use is not Use.AIMS and not with_roll and at == 0
                if _is_for_someone_else(clause, previous, following):
                    use = Use.CHAT
                elif is_away and word.text in english.HOUSEHOLD and not clause.has(english.MEANS):
                    use = Use.UNCLEAR if use is Use.AIMS else Use.CHAT
                elif is_bare and previous and previous.words[-1].text in english.COMMENTS:
                    use = Use.UNCLEAR  # Ugh, Ogre again.
                elif clause.link == "then" and uses and len(clause.words) == 1:
                    use = Use.CHAT  # Ogre first, then Imp.
                elif any(each.foes for each in clause.words[at + 1 : at + 2]):
                    use = Use.SCENERY if not word.whole else use  # The locked door.
            uses.append((index, word, use))
    return uses


def _is_for_someone_else(clause: Clause, previous: Clause | None, following: Clause | None) -> bool:
    """Such as `Bob, take Ogre`, or the end of `Bob is shooting Imp and Ogre`."""
    if clause.has(english.SPEAKER):
        return False
    if any(
        each and [word.text for word in each.words] == ["someone"] for each in (previous, following)
    ):
        return not (clause.words[0].text.endswith("ing") or clause.words[0].foes)
    if previous is None:
        return False
    is_theirs = previous.words[0].text in english.OTHER_PEOPLE or previous.asks
    return clause.link in ("and", "then") and is_theirs


def _weighed(uses: list[tuple[int, Word, Use]], clauses: list[Clause], before: int | None) -> Aim:
    def turns(start: int, end: int) -> bool:
        return any(clause.has(english.CORRECTIONS) for clause in clauses[start : end + 1])

    aimed = [each for each in uses if each[2] in (Use.AIMS, Use.MAY_AIM)]
    aimed = aimed or [each for each in uses if each[2] is Use.SCENERY]
    chosen: frozenset[int] = frozenset()
    last = -1
    for index, word, _ in aimed:
        corrects = last < index and turns(last + 1, index) and clauses[index].link != "and"
        chosen = word.foes if corrects else chosen & word.foes or chosen | word.foes
        last = index

    could_be = set(chosen)
    for index, word, use in uses:
        if use is Use.REJECTS and index >= last:
            could_be -= word.foes
            before = None if before in word.foes else before
        # After "actually", even a question about another foe puts the aim in doubt.
        in_doubt = use is Use.UNCLEAR or (
            use is Use.CHAT
            and index > last
            and turns(last + 1, index)
            and clauses[index].has(english.SPEAKER)
        )
        if (
            in_doubt
            and (index >= last or not turns(index + 1, last))
            and word.foes.isdisjoint(chosen)
        ):
            could_be |= word.foes
    if len(could_be) == 1 and could_be <= chosen:
        return Aim(*could_be, named=True)
    if not could_be or (before in could_be and len(could_be) == 1):
        return Aim(before)
    return Aim(None, could_be=tuple(sorted(could_be)) if chosen or before is not None else ())


def _withdraws(words: Sequence[Word], clauses: list[Clause]) -> bool:
    """Whether the words take an aim back, or declare against a name that no standing foe has."""
    if _WITHDRAWAL.search(" ".join(word.text for word in words)):
        return True
    for index, clause in enumerate(clauses):
        if clause.asks or any(word.foes for word in clause.words):
            continue
        for previous, word in zip(clause.words, clause.words[1:], strict=False):
            if previous.text in _AT_A_STRANGER and _is_a_stranger(word):
                return True
        if len(clause.words) == 1 and _is_a_stranger(clause.words[0]):
            following = clauses[index + 1 : index + 2]
            if any(each.is_means for each in following) or any(
                each.has(english.CORRECTIONS) for each in clauses[:index]
            ):
                return True
    return False


def _is_a_stranger(word: Word) -> bool:
    return (word.capital and not is_english(word.text)) or (word.text == "someone" and word.capital)
