"""Links to a scene's page on the web."""

from mushgm.core.call import Call
from mushgm.core.command import Role, Topic
from mushgm.core.events import Events
from mushgm.core.values import Refusal
from mushgm.store.links import Links

from .logs import governed_scene, readable_scene

TOPIC = Topic(
    "web",
    "The web board",
    """Each scene has a live page with its board and its log. The page also saves the log for a
wiki. Anyone who has the link can watch, and nobody can change anything from there.

A GM gets a second link, which adds hidden TNs, the brief and the odds.""",
)


class Said(Events):
    REVOKED = "{who} revokes the scene's links. +scene/link gives a new one."


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/link": "The web page of this room's scene, or of its last one.",
        "+scene/link <number>": "The page of that scene.",
    },
    example="+scene/link 12",
)
def link(call: Call) -> None:
    address = call.world.web_url
    if not address:
        raise Refusal("This server's web pages are turned off. Try +round and +scene/log.")
    view = readable_scene(call, call.args)
    links, scene = Links(call.world.database), view.scene.id
    call.tell(f"The board, to share: {address}/scene/{links.key_for(scene)}")
    if view.sees_secrets:
        key = links.key_for(scene, call.actor.id)
        call.tell(f"With GM secrets, for you alone: {address}/scene/{key}")


@TOPIC.command(
    Role.ANYONE,
    {
        "+scene/unlink": "As its GM, revoke every link to this room's scene.",
        "+scene/unlink <number>": "The same for a past scene.",
    },
    example="+scene/unlink 12",
)
def unlink(call: Call) -> None:
    scene = governed_scene(call, call.args).scene
    if not Links(call.world.database).revoke_all(scene.id):
        raise Refusal("That scene has no links to revoke.")
    if call.scene and call.scene.id == scene.id:
        call.emit(Said.REVOKED)
    else:
        call.tell(f"Its links no longer work. For a new one: +scene/link {scene.id}")
