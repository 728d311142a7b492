"""What each player has said or rolled this round that changed nothing in the scene."""

from attrs import frozen

from mushgm.core.call import Call
from mushgm.rules.onfoot.state import Fight, Throw

_INTENT = "intent"


@frozen
class Intent:
    beat: int
    challenge: int | None = None  # The one that they declared.
    words: str = ""
    free_throw: Throw | None = None
    missed_defence: int | None = None  # Its modifier, if the last round ended by rolling theirs.


def intent_of(call: Call, fight: Fight, person: str) -> Intent:
    intent = call.world.scenes.jotting(call.the_scene().id, _INTENT, person, Intent)
    return intent if intent and intent.beat == fight.beat else Intent(fight.beat)


def keep_intent(call: Call, person: str, intent: Intent) -> None:
    call.world.scenes.jot(call.the_scene().id, _INTENT, person, intent)


def drop_undone_intents(call: Call, fight: Fight) -> None:
    """An undo frees the numbers of rounds and challenges, and others will take them."""
    scenes, scene = call.world.scenes, call.the_scene().id
    for person in scenes.jotted_for(scene, _INTENT):
        intent = scenes.jotting(scene, _INTENT, person, Intent)
        if intent and (intent.beat > fight.beat or (intent.challenge or 0) > fight.challenges_made):
            scenes.erase_jotting(scene, _INTENT, person)
