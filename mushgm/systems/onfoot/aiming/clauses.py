"""What one clause of a remark does with the foe that it names."""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import define, field

from . import vocabulary as english
from .mentions import Word

_STOPS = frozenset(".!?;\n")
_VERBS = english.ATTACKS | english.MILD_VERBS
_OPENERS = english.FILLERS | english.ARTICLES | english.SPEAKER
_KNOWN_AFTER = english.MANNER | english.TOWARDS | english.BESIDE | english.MEANS | english.EVERYDAY
_SAME_AGAIN = (
    "same as",
    "like last",
    "as last",
    "once more",
    "once again",
    "last bullet",
    "last shot",
)
_THREATS = frozenset({"about", "better", "do", "getting", "going", "gonna", "mine", "next", "turn"})
_YOU = frozenset({"you", "you're", "your"})


class Use(Enum):
    AIMS = auto()
    MAY_AIM = auto()  # A declaration, unless the speaker is talking of their own door or computer.
    SCENERY = auto()  # The target only if no other foe is.
    REJECTS = auto()
    UNCLEAR = auto()
    CHAT = auto()


@define
class Clause:
    words: list[Word] = field(factory=list)
    link: str = ""  # The word that joins it to the one before.
    starts_sentence: bool = False
    in_question: bool = False
    ends_question: bool = False

    @property
    def texts(self) -> list[str]:
        """Its words, but for the names."""
        return [word.text for word in self.words if not word.foes]

    def has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.texts)

    @property
    def asks(self) -> bool:
        first = next((w for w in self.words if w.text not in ("so", "ok", "wait", "hey")), None)
        return self.ends_question or bool(
            first and not first.foes and first.text in english.QUESTIONS
        )

    @property
    def is_means(self) -> bool:
        """Such as "with a chair", "daggers" or "punching him"."""
        first = self.words[0].text
        acts = first in english.ATTACKS and first.endswith("ing") and self.words[-1].text != "now"
        armed = self.has(english.MEANS) and not self.has(english.SPEAKER | english.STATES)
        tool = first in ("with", "w", "using") and not self.has(_YOU | {"that"})
        return not self.asks and (acts or armed or tool)

    @property
    def is_of_another_time(self) -> bool:
        said = " ".join(self.texts)
        if any(each in said for each in ("next round", "next turn", "next time", "after that")):
            return True
        return self.has(english.LATER | english.PAST) and not any(
            each in said for each in _SAME_AGAIN
        )

    @property
    def hedges(self) -> bool:
        said = " ".join(self.texts)
        return self.has(english.HEDGES) and "as well" not in said and "would like" not in said

    @property
    def is_comment(self) -> bool:
        first = self.words[0].text
        opens = first in english.COMMENTS or first in ("that", "that's", "there's")
        return self.asks or (opens and not self.is_means) or self.is_of_another_time


def clauses_of(words: Sequence[Word]) -> list[Clause]:
    clauses, sentence = [Clause(starts_sentence=True)], 0
    for word in words:
        text = word.text
        is_mark = not (word.foes or text[0].isalnum() or text in "@>")
        if not (is_mark or (text in english.CLAUSE_STARTS and not word.foes)):
            clauses[-1].words.append(word)
            continue
        if text == "?":
            asked = [clause for clause in clauses[sentence:] if clause.words]
            for clause in asked:
                clause.in_question, clause.ends_question = True, clause is asked[-1]
        if clauses[-1].words:
            clauses.append(Clause())
        if text in _STOPS:
            sentence = len(clauses) - 1
            clauses[-1].starts_sentence = True
        if not is_mark or text == "&":
            clauses[-1].link = text
    return [clause for clause in clauses if clause.words]


def use_of(clause: Clause, at: int, following: Clause | None, *, with_roll: bool) -> Use | None:
    """What the mention at this place is there for, or None if it is only an everyday word."""
    mention, before, after = clause.words[at], clause.words[:at], clause.words[at + 1 :]
    lead = [word.text for word in before]
    if mention.is_everyday and not _is_meant_as_a_name(clause, at, following, with_roll):
        return None
    if clause.asks or clause.link in english.CONDITIONS:
        return Use.CHAT
    if _is_rejected(clause, lead, after):
        return Use.REJECTS
    speaks = max((i for i, text in enumerate(lead) if text in english.SPEAKER - {"me"}), default=-1)
    # Only the words from the last "I" on say what the speaker does.
    doing = [word for word in before[speaks + 1 :] if word.text not in _OPENERS]
    if doing and doing[0].text in english.OTHER_PEOPLE:
        return Use.CHAT
    if clause.is_of_another_time or (lead and lead[-1] in english.OWNED):
        return Use.CHAT
    if clause.hedges:
        return Use.UNCLEAR
    if _may_be_something_else(mention, lead, after):
        return Use.UNCLEAR if not mention.guessed else None

    if doing and doing[0].text == "wait" and len(doing) == 1:
        doing = []
    if (mention.text in english.ATTACKS and not mention.capital) or (
        mention.text in english.ATTACKS and not at
    ):
        if any(word.foes for word in after):
            return None  # "Searching the desk" is not about Search The Room.
        if after and not doing and after[0].text not in ("again", "around", "with", "using", "it"):
            return Use.UNCLEAR
    if doing:
        use = _as_object(doing, after, own=speaks >= 0)
    else:
        use = _as_head(mention, after, following)
    if use in (Use.AIMS, Use.MAY_AIM):
        if clause.in_question and not (use is Use.AIMS and (doing or after or following)):
            return Use.CHAT
        if mention.possessive or _is_beside(lead):
            return Use.SCENERY
    if mention.guessed and not (use is Use.AIMS or (use is Use.MAY_AIM and not after)):
        return None if use is Use.CHAT or not mention.capital else Use.UNCLEAR
    # A roll's own note is about that roll, however it is put.
    return Use.SCENERY if with_roll and use in (Use.UNCLEAR, Use.CHAT) else use


def _is_meant_as_a_name(clause: Clause, at: int, following: Clause | None, with_roll: bool) -> bool:
    """Whether "right" or "well" stands where only a name would."""
    mention, after = clause.words[at], clause.words[at + 1 :]
    if at == 0:
        if after:
            return after[0].text in ("with", "w", "using") and len(after) > 1
        if following is None:
            return with_roll and clause.starts_sentence
        return following.is_means and not any(word.foes for word in following.words)
    previous = clause.words[at - 1].text
    if mention.capital and mention.text not in english.SPEAKER and not clause.words[at - 1].foes:
        return not (after and after[0].capital)
    ends = not after or after[0].text in ("with", "w", "using", "again", "instead")
    if previous == "the":
        return mention.ends_name and (ends or after[0].text in english.MANNER)
    return ends and (previous in ("at", "for", "vs", "v", "against") or previous in english.ATTACKS)


def _is_rejected(clause: Clause, lead: list[str], after: Sequence[Word]) -> bool:
    near = [text for text in lead if text not in english.ARTICLES][-2:]
    if near in (["instead", "of"], ["done", "with"]) or not english.AVOIDING_VERBS.isdisjoint(
        near[-1:]
    ):
        return True
    left_to = len(after) > 1 and after[0].text == "is" and after[-1].text in ("yours", "out")
    return left_to or clause.link == "not" or not english.NEGATIONS.isdisjoint(lead)


def _may_be_something_else(mention: Word, lead: list[str], after: Sequence[Word]) -> bool:
    """Such as Guard 3 when Guard 2 stands, or "the iron bar" when the Iron Golem does."""
    previous = lead[-1] if lead else ""
    if previous == "other" or (lead == ["no"] and not mention.capital):
        return True
    if mention.text in english.HOUSEHOLD and previous in english.MILD_VERBS and not mention.capital:
        return True  # Making room.
    if not after or after[0].foes:
        return False
    following = after[0].text
    if following.isdigit() and len(after) == 1:
        return True
    if following in ("the", "a") and not mention.capital and previous in english.SPEAKER | {"to"}:
        return True  # To jimmy the lock.
    is_adjective = not mention.ends_name and previous in english.ARTICLES
    return is_adjective and not mention.possessive and following not in _KNOWN_AFTER


def _is_beside(lead: list[str]) -> bool:
    near = [text for text in lead if text not in english.ARTICLES]
    return bool(near) and near[-1] in english.BESIDE


def _as_object(doing: Sequence[Word], after: Sequence[Word], *, own: bool) -> Use:
    """The name follows other words: `kicking Ogre`, `two shots at Ogre`, `poor Ogre`."""
    first, texts = doing[0].text, [word.text for word in doing]
    fights = not english.ATTACKS.isdisjoint(texts)
    if own and (first == "got" or (texts[:2] in (["like", "to"], ["need", "to"]) and fights)):
        return Use.MAY_AIM
    if first in english.STATES or first in english.IDLE_VERBS or first in english.COMMENTS:
        return Use.UNCLEAR if fights and first not in ("nice", "good", "great") else Use.CHAT
    joins = len(texts) == 3 and texts[2] in ("with", "on", "against")  # Helping Bob with Ogre.
    if not (joins or english.OTHER_PEOPLE.isdisjoint(texts)):
        return Use.UNCLEAR
    if not (fights or english.IDLE_VERBS.isdisjoint(texts)):
        return Use.UNCLEAR
    if after and after[0].text in english.STATES:
        return Use.UNCLEAR
    if first in english.ATTACKS or first in english.MEANS:
        return Use.AIMS
    if first in english.MILD_VERBS or first in english.TOWARDS or first.endswith("ing"):
        goes = texts[-1] in ("for", "after", "vs", "against")
        armed = any(word.text in english.MEANS for word in (*doing, *after))
        return Use.AIMS if fights or goes or armed else Use.MAY_AIM
    if own:
        return Use.UNCLEAR if first.endswith("ed") else Use.MAY_AIM
    # "Kara shoots Ogre" may be about anyone, but "flying leap at Ogre" has no subject.
    has_subject = doing[0].possessive or any(
        text in english.STATES
        or (text in _VERBS and text.endswith(("s", "ing")) and text not in english.MEANS)
        for text in texts[1:]
    )
    if not has_subject and (texts[-1] in english.TOWARDS or first.endswith("ly")):
        return Use.MAY_AIM
    return Use.UNCLEAR


def _as_head(mention: Word, after: Sequence[Word], following: Clause | None) -> Use:
    """The name comes first: `Ogre, with a chair`, `Ogre again`, `Ogre is huge`."""
    texts = [word.text for word in after]
    if following and following.is_means and len(texts) <= 1 and english.STATES.isdisjoint(texts):
        return Use.AIMS
    if not texts:
        if following is None:
            return Use.MAY_AIM
        if following.hedges:
            return Use.UNCLEAR
        if following.has(_YOU) and not following.asks:
            return Use.CHAT if "next" in following.texts else Use.UNCLEAR
        return Use.CHAT if following.is_comment and not following.starts_sentence else Use.MAY_AIM
    if texts[-1] in ("mine", "target") and len(texts) <= 3:
        return Use.AIMS
    first, armed = texts[0], not english.MEANS.isdisjoint(texts)
    if first in ("gets", "eats", "takes") or texts[:3] == ["is", "getting", "a"]:
        return Use.AIMS if armed or "my" in texts else Use.UNCLEAR
    if mention.possessive or (not english.STATES.isdisjoint(texts) and texts[:2] != ["it", "is"]):
        threatens = not _THREATS.isdisjoint(texts) or (mention.possessive and armed)
        return Use.UNCLEAR if threatens else Use.CHAT
    if first in english.MANNER or first in english.MEANS or first in ("i", "i'll"):
        return Use.AIMS if armed else Use.MAY_AIM
    if first in english.ATTACKS and first.endswith("ing"):
        return Use.UNCLEAR if "me" in texts or "us" in texts else Use.AIMS
    return Use.CHAT if first.endswith(("s", "ed")) or "me" in texts[:2] else Use.UNCLEAR
