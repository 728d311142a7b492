"""The on-foot fields of +scene/set."""

from attrs import evolve

from mushgm.plugin import adjusted, number
from mushgm.rules.onfoot import party

from . import words
from .events import Said
from .kinds import OnFoot
from .referee import Referee


def set_hp(context: OnFoot, value: str) -> None:
    context.example = "+scene/set hp=4"
    hp = number(adjusted(value, context.state.full_hp), "HP", 1, words.MOST_HP)
    Referee(context).keep(party.set_full_hp(context.state, hp), f"set full HP to {hp}")
    context.emit(Said.FULL_HP_SET, hp=hp)


def set_morale(context: OnFoot, value: str) -> None:
    context.example = "+scene/set morale=3"
    morale = number(adjusted(value, context.state.full_morale), "Morale", 1, words.MOST_HP)
    Referee(context).keep(party.set_full_morale(context.state, morale), f"set morale to {morale}")
    context.emit(Said.MORALE_IS, morale=morale)


def set_threat(context: OnFoot, value: str) -> None:
    context.example = "+scene/set threat=ranged +2"
    threat = None if value.lower() == "none" else words.threat(value)
    Referee(context).keep(evolve(context.state, threat=threat), "set the threat")
    context.tell(f"The threat is now {words.threat_text(threat) if threat else 'none'}.")
