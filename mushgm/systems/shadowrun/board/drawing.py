"""The Shadowrun part of the board, and the GM's brief."""

from mushgm.plugin import Awaited, Board, Detail, Meter, Note, Section, Tag, Thing, Tone, listed
from mushgm.rules.shadowrun.combat import Combat
from mushgm.rules.shadowrun.damage import Track
from mushgm.rules.shadowrun.play import Play
from mushgm.rules.shadowrun.scene import Hiding, Reveal, Situation
from mushgm.rules.shadowrun.wounds import TRACK_BOXES, Health, Status
from mushgm.systems.shadowrun.contexts import ShadowrunViewer
from mushgm.systems.shadowrun.play.characters import runs
from mushgm.systems.shadowrun.play.fight import play_seen_by
from mushgm.systems.shadowrun.wording.phrases import level_text, successes_text
from mushgm.systems.shadowrun.wording.prompts import prompt

from .buttons import board_buttons, row_buttons

_REVEALS = {Reveal.ALARM: "is revealed", Reveal.ALL: "is revealed to all"}


def board(viewer: ShadowrunViewer) -> Board:
    scene, play = viewer.state, play_seen_by(viewer)
    combat, fight = play.combat, play.combat.fight
    terrain = [f"Terrain: {scene.terrain} ranges."] if scene.terrain else []
    places = {fighter.key: place for place, fighter in enumerate(combat.order)}
    npcs = (key for key in combat.conditions if key in viewer.characters)
    everyone = sorted(dict.fromkeys((*viewer.roster, *npcs)), key=lambda k: places.get(k, 1_000))
    rows = [_row(viewer, play, person) for person in everyone]
    foes = [row for row in rows if row.id not in viewer.roster]
    mine = [person for person in combat.waits_on if _is_mine(viewer, person)]
    return Board(
        round=fight.turn if fight else None,
        round_name="turn",
        phase=f"pass {fight.pass_number}" if fight else "free actions" * bool(combat.ambush),
        notes=("Shadowrun rules.", *terrain, *_state_of_play(viewer, combat)),
        sections=[Section("npcs", "NPC", foes)] if foes else [],
        party=[row for row in rows if row.id in viewer.roster],
        buttons=board_buttons(viewer, play, mine) if viewer.sees_buttons else (),
        prompt=prompt(viewer, play, mine[0]) if mine else "",
        brief=_brief(viewer, scene) if viewer.is_gm else [],
    )


def order_text(viewer: ShadowrunViewer, combat: Combat) -> str:
    fight = combat.fight
    if fight is None:
        return ""
    stage = f"Turn {fight.turn}, pass {fight.pass_number}: {scores_text(viewer, combat)}."
    return " ".join((stage, *_state_of_play(viewer, combat)))


def scores_text(viewer: ShadowrunViewer, combat: Combat) -> str:
    scores = (f"{viewer.name(each.key)} ({combat.score(each)})" for each in combat.order)
    return ", ".join(scores) or "nobody"


def _is_mine(viewer: ShadowrunViewer, person: str) -> bool:
    if person == viewer.me or person not in viewer.characters:
        return person == viewer.me
    runner = viewer.runner(person)
    return viewer.me == runner if runner else viewer.is_gm


def _state_of_play(viewer: ShadowrunViewer, combat: Combat) -> list[str]:
    up = combat.fight.up if combat.fight else None
    notes = [f"Up now: {viewer.name(up)}."] if up else []
    if combat.unanswered:
        notes.append(f"{viewer.name(combat.waits_on[0])} must answer an attack.")
    elif combat.fight and not up:
        notes.append("+sr/next rolls the next turn.")
    return notes


def _row(viewer: ShadowrunViewer, play: Play, person: str) -> Thing:
    combat, health = play.combat, play.combat.health(person)
    fighter = combat.fight.fighter(person) if combat.fight else None
    shows_boxes = person not in viewer.characters or runs(viewer, person)
    details: list[Detail | Meter] = []
    if combat.fight:
        score = combat.score(fighter) if fighter and fighter.faces and health.conscious else 0
        details.append(Detail("Init", str(score) if score > 0 else "-"))
    if combat.keeps_wounds:
        details += (_track(health, track, shows_boxes) for track in Track)
    if fighter and runs(viewer, person) and (pool := play.sheet(person).combat_pool):
        details.append(Meter("Pool", play.pool_left(person), pool))
    for name in play.sheet(person).named_pools if fighter and runs(viewer, person) else ():
        label = name.rpartition(" ")[0].title()
        details.append(Meter(label, play.pool_left(person, name), play.rating(person, name)))
    if fighter and runs(viewer, person) and (karma := play.rating(person, "karma")):
        details.append(Meter("Karma", play.karma_left(person), karma))
    awaited = Awaited.DEFEND if combat.unanswered else Awaited.ACT
    return Thing(
        person,
        viewer.name(person),
        details,
        _tags(play, person),
        row_buttons(viewer, play, person) if viewer.sees_buttons else (),
        awaited=awaited if person in combat.waits_on else None,
        out=not health.conscious,
    )


def _track(health: Health, track: Track, shows_boxes: bool) -> Detail | Meter:
    label, level, boxes = track.value.title(), health.level(track), health.boxes(track)
    if not shows_boxes:
        return Detail(label, level_text(level))
    words = f"{boxes}/{TRACK_BOXES}" + (f" {level.name.title()}" if level else "")
    return Meter(label, min(boxes, TRACK_BOXES), TRACK_BOXES, words, Tone.BAD)


def _tags(play: Play, person: str) -> list[Tag]:
    combat, health = play.combat, play.combat.health(person)
    if not health.conscious:
        status: Status = health.status(play.rating(person, "body"))
        return [Tag(status.value, Tone.BAD)]
    fighter = combat.fight.fighter(person) if combat.fight else None
    tags = (
        Tag(f"+{health.penalty} TN" * bool(health.penalty), Tone.BAD),
        Tag("prone" * health.prone, Tone.BAD),
        Tag("surprised" * bool(combat.condition(person).beaten_by), Tone.BAD),
        Tag("delaying" * bool(fighter and fighter.delaying)),
    )
    return [tag for tag in tags if tag.text]


def _brief(viewer: ShadowrunViewer, scene: Situation) -> list[Note]:
    name = viewer.name
    npcs = [name(npc) + " (copied)" * (npc in scene.templates) for npc in viewer.characters]
    notes = [Note(f"NPCs: {listed(npcs)}.")] if npcs else []
    for hider, hiding in scene.hiders.items():
        looks = hiding.spotted_by.items()
        under = [f"Best look by {name(watcher)}: {successes_text(n)}." for watcher, n in looks]
        notes.append(Note(f"{name(hider)} {_standing(hiding)}.", under))
    return notes


def _standing(hiding: Hiding) -> str:
    if hiding.reveal:
        return _REVEALS[hiding.reveal]
    if hiding.sneak is None:
        return "has not rolled Stealth"
    score = hiding.sneak.score
    return (
        f"sneaks with {f'TN {score}, by the book' if hiding.sneak.book else successes_text(score)}"
    )
