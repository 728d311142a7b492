"""A fight's commands as people type them, and their mistakes."""

import pytest

from tests.systems.shadowrun.given import fight, yard


def played(line, setting=""):
    table = yard().given(f"Gwen> +sr/set Big Smoke/body=3 reaction=2\n{setting}")
    table.dice.faces.extend([4, 2, 5, 1] * 20)
    reply = table.run(*line.split("> "))
    assert not reply.refused, reply.messages[0].block.text
    return reply.messages


SAME = """
Ash> +sr 6 vs 4 dim +1 | +sr 6 4 dim+1 | +sr 6 tn 4 dim +1 | +sr 6d6 v 4, dim +1
Ash> +sr rifles+2 vs 4 | +sr rifles + 2 4 | +sr rif+2 TN4
Ash> +sr/odds 6 vs 4 | +sr/odds 6 4
Ash> +sr/move 9 to 2 start end | +sr/move 9 to 2 simple | +sr/move 9 to 2 simple simple
Ash> +sr/move 9 to 2 mid | +sr/move 9 to 2 simple mid
Gwen> +sr/spot Guard=Ash at medium | +sr/spot Guard=Ash at Medium range | +sr/spot Guard=Ash at moderate
Ash> +sr/shoot Guard with rifle at 50 pool 2 cover | +sr/shoot at the guard with my Rifle, at 50m, pool=2, cover.
Ash> +sr/shoot Guard at 50 pool 2 | +sr/shoot Guard 50m pool +2 | +sr/shoot GUARD pool 2 at 50 using rif | +shoot Guard at 50 pool 2
Ash> +sr/shoot Guard at long lightcover | +sr/shoot Guard long range light cover
Ash> +sr/shoot Big Smoke at 5 smoke | +sr/shoot big smoke smoke at 5m
Cy> +sr/shoot Guard at 5 auto 6 | +sr/shoot Guard at 5 full auto 6 | +sr/shoot Guard at 5 FA 6
Cy> +sr/shoot Guard at 5 burst | +sr/shoot Guard BF at 5
Bo> +sr/strike Guard with axe | +sr/strike Guard | +sr/strike the guard with his axe.
Ash> +sr/strike Guard with fists | +sr/strike Guard with unarmed
Bo> +sr/damage Bo=3 stun | +sr/damage M stun | +sr/damage me=moderate stun | +sr/damage Bo=stun 3 | +sr/damage +3 boxes stun
Gwen> +sr/damage Guard=S | +sr/damage guard/6 | +sr/damage Guard = serious physical
Bo> +sr/resist 9M stun impact body 2 | +sr/resist 9 m (stun), impact, pool 2
Bo> +sr/set ballistic=5 impact=2 initiative=2 | +sr/set Armor: 5/2, init 2
Bo> +sr/weapon gun=6M smg smgs semi burst comp 2 | +sr/weapon gun = 6 M, SMG, smgs, SA/BF, RC2 | +sr/weapon gun=6m smg smgs semi-auto burst recoil comp 2
Bo> +sr/weapon club=str+1 M stun reach 1 clubs | +sr/weapon club=(STR + 1)M Stun, clubs, Reach +1
Bo> +sr/weapon gun=9M heavypistol pistols laser | +sr/weapon gun=9M heavy pistol, laser sight
Bo> +sr/weapon gun=6L lightpistol pistols | +sr/weapon gun=6L light pistols
Bo> +sr/weapon gun=6M smg smgs | +sr/weapon gun=6M SMGs
Ash> +sr/shoot Guard at 5 pool=2=For Cy! | +sr/fire Guard at 5 pool 2 (For Cy!)
Gwen> +sr/init | +sr/init all | +init | +sr/initiative
Gwen> +sr/init Ash, Guard | +sr/init ash and guard
"""


@pytest.mark.parametrize("case", SAME.strip().splitlines())
def test_messy_input_gives_the_same_result(case):
    clean, *others = case.split(" | ")
    typist, expected = clean.partition(">")[0], played(clean)
    for messy in others:
        assert played(f"{typist}> {messy}") == expected, messy


MISTAKES = """
Cy> +sr/shoot Guard | A shot needs "at" and a distance
Cy> +sr/shoot Guard 5 | A distance needs "at"
Cy> +sr/dodge 3 | +sr/resist dodge
Cy> +sr/shoot Guard at 151 | uzi reaches 150 m
Cy> +sr/shoot Guard at 5 ft | Distances are in metres
Cy> +sr/shoot Gaurd at 5 | no target called "Gaurd". Choose from Guard, Ash or Bo.
Cy> +sr/shoot at 5 | Say whom to attack
Cy> +sr/shoot me at 5 | both the attacker and the target
Cy> +sr/shoot Guard with laser at 5 | Cy has uzi, and no weapon called "laser"
Cy> +sr/shoot Guard at 5 single | no single mode. It has semi, burst and auto.
Cy> +sr/shoot Guard at 5 auto | The number after "auto" must be a whole number from 3 to 10
Cy> +sr/shoot Guard at 5 auto 4 burst | one fire mode at most
Cy> +sr/shoot Guard at 5 auto 4 called | cannot be called on full auto
Cy> +sr/shoot Guard at 5 auto 4 aim | that takes two
Cy> +sr/shoot Guard at 5 brust | Did you mean burst?
Cy> +sr/shoot Guard at 5 pool 7 | Smgs allows at most 6 pool dice
Cy> +sr/shoot Guard at 5 walking running | not both
Cy> +sr/shoot Ash/Guard at 5 | Only the scene's GM
Cy> +sr/strike Guard with uzi | uzi is a weapon for +sr/shoot
Bo> +sr/shoot Guard at 5 | Bo has no gun. To add one: +sr/weapon pistol=
Bo> +sr/strike Guard | Bo is not up. Waiting for: Cy.
Bo> +sr/next | Bo is not up
Bo> +sr/resist | No attack awaits Bo
Bo> +sr/resist 9M dodge 2 | cannot be dodged
Bo> +sr/resist 9M body 7 | Bo has 6 pool dice to spend
Bo> +sr/init end | Only the scene's GM
Bo> +sr/init drop Guard | Only the scene's GM
Bo> +sr/damage Ash=M | Only the scene's GM
Bo> +sr/damage 9M | use +sr/resist
Bo> +sr/damage 41 | from -40 to 40
Bo> +sr/damage -1 | no physical damage to take off
Bo> +sr/wounds off | Only the scene's GM
Bo> +sr/karma | Bo has 0
Ash> +sr/karma | no such test
Ash> +sr/karma refresh | Only the scene's GM
Cy> +sr/stand | Cy is not prone
Cy> +sr/delay later | Only "now"
Gwen> +sr/shoot Bo at 5 | Say whom that is for, as in: +sr/shoot Cy/Bo at 5
Gwen> +sr/ambush Ash=Guard chance | An ambush comes before initiative
Gwen> +sr/init Ash | Already in the fight: Ash.
Gwen> +sr/damage Guard=stable | Guard is not dying
Gwen> +sr/copy Ash=2 | Only an NPC can be copied
Gwen> +sr/copy Guard=21 | from 1 to 20
Gwen> +sr/noticed Ash | has made no such test
Gwen> +scene/set npcdice=maybe | open or hidden
Bo> +sr/weapon gun | needs a name, "=" and its figures
Bo> +sr/weapon gun= | no weapon called "gun"
Bo> +sr/weapon gun=heavypistol | starts with its damage
Bo> +sr/weapon gun=9M pistols | or else its range class
Bo> +sr/weapon gun=9M smg smgs smartlnk | Did you mean smartlink?
Bo> +sr/weapon gun=9M smg gel apds | Give one of gel and apds
Bo> +sr/weapon pike=str S reach 2 | needs the name of its skill
Bo> +sr/weapon [x]=9M smg | A weapon's name is
"""


def test_a_mistake_names_its_cause():
    table = fight()
    for case in MISTAKES.strip().splitlines():
        line, cause = case.split(" | ")
        assert cause in table.refusal(*line.split("> ")), line
