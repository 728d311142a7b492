"""A real round on either server: nine counted rolls and +round/next, heard by ten."""

import select
import socket
import time

from tests.bench.load import SECONDS_OF_SILENCE, Run, cpu_seconds, percentile

FOE = "+challenge Biggy (TAR or PIL 8) - 4 successes, 99/99 HP"

# Both keep the same books in memory, make the same checks and show the same lines.

# As softcode is commonly written: @switch to decide, & to store, and an @remit for each line.
PLAIN = [
    "&COUNTED Dice=$+roll vs *:@switch/first 0="
    "member(v(ROSTER),%#),@pemit %#=You are not on the roster.,"
    "not(member(v(ACTED),%#)),@pemit %#=You have acted this round.,"
    "setr(0,match(v(FOES),%0*)),@pemit %#=There is no such foe.,"
    "{&ACTED me=[v(ACTED)] %#;"
    "@remit %l=%n rolls 2d6+[setr(1,get(%#/MOD))]: [setr(2,add(die(2,6),%q1))].;"
    "@switch/first gte(%q2,v(TN%q0))=1,"
    "{&WON%q0 me=[setr(3,inc(v(WON%q0)))];"
    "@remit %l=%[OOC%] %n succeeds against [extract(v(FOES),%q0,1)]: %q3 of [v(NEEDS%q0)].},"
    "{@remit %l=%[OOC%] %n fails against [extract(v(FOES),%q0,1)].};"
    "@switch/first words(v(ACTED))=[words(v(ROSTER))],{@pemit [v(GM)]=Everyone has rolled.}}",
    "&LINE Dice=Challenge: [extract(v(FOES),%0,1)] %(TAR or PIL [v(TN%0)]%) - "
    "[v(NEEDS%0)] successes%, [v(HP%0)]/99 HP",
    "&NEXT Dice=$+round/next:@switch/first %#=[v(GM)],"
    "{&ACTED me=;@dolist v(FOES)={@switch/first gte(v(WON#@),v(NEEDS#@))=1,"
    "{&HP#@ me=[dec(v(HP#@))];@remit %l=%[OOC%] ## loses 1 HP: [v(HP#@)]/99 left.;"
    "@remit %l=[u(LINE,#@)]},{@remit %l=[u(LINE,#@)]};&WON#@ me=0};"
    "&ROUND me=[inc(v(ROUND))];@remit %l=%[OOC%] Round [v(ROUND)] begins.},"
    "{@pemit %#=Only the GM can do that.}",
]

# As an expert would tune it: one entry in the queue for each command, and one message to the room.
TUNED = [
    "&COUNTED Dice=$+roll vs *:"
    "@assert member(v(ROSTER),%#)=@pemit %#=You are not on the roster.;"
    "@break member(v(ACTED),%#)=@pemit %#=You have acted this round.;"
    "@assert setr(0,match(v(FOES),%0*))=@pemit %#=There is no such foe.;"
    "&ACTED me=[v(ACTED)] %#;"
    "@remit %l=%n rolls 2d6+[setr(1,get(%#/MOD))]: [setr(2,add(die(2,6),%q1))].%r%[OOC%] %n "
    "[if(gte(%q2,v(TN%q0)),[set(me,WON%q0:[setr(3,inc(v(WON%q0)))])]"
    "succeeds against [extract(v(FOES),%q0,1)]: %q3 of [v(NEEDS%q0)].,"
    "fails against [extract(v(FOES),%q0,1)].)];"
    "@assert eq(words(v(ACTED)),words(v(ROSTER)));"
    "@pemit [v(GM)]=Everyone has rolled.",
    "&NEXT Dice=$+round/next:"
    "@assert strmatch(%#,v(GM))=@pemit %#=Only the GM can do that.;"
    "&ACTED me=;"
    "@remit %l=[iter(v(FOES),if(gte(v(WON#@),v(NEEDS#@)),"
    "[set(me,HP#@:[dec(v(HP#@))])]%[OOC%] ## loses 1 HP: [v(HP#@)]/99 left.%r)[set(me,WON#@:0)])]"
    "[set(me,ROUND:[inc(v(ROUND))])]%[OOC%] Round [v(ROUND)] begins."
    "[iter(v(FOES),%rChallenge: ## %(TAR or PIL [v(TN#@)]%) - [v(NEEDS#@)] successes%, "
    "[v(HP#@)]/99 HP)]",
]


def seat_in_mushgm(room):
    gm, *players = room
    for player in players:
        player.ask("+pstats/mods TAR INT PIL SKL")
    gm.ask("+scene/add all")


def seat_in_tinymux(wizard, room, softcode):
    gm, *players = (f"[num(*{client.name})]" for client in room)
    books = {"GM": gm, "ROSTER": " ".join(players), "FOES": "Biggy", "TN1": 8, "NEEDS1": 4}
    wizard.ask(
        *(line.replace(" Dice=", " [locate(#2,Dice,i)]=", 1) for line in softcode),
        *(f"think set(locate(#2,Dice,i),{name}:{value})" for name, value in books.items()),
        *(f"&MOD *{client.name}=3" for client in room[1:]),
    )


def play_rounds(room, pid, rounds):
    """Each command is typed when the last has reached everyone. The CPU is for a whole round."""
    gm, *players = (client.socket for client in room)
    turns = [(player, b"+roll vs Biggy\r\n", b" rolls 2d6+3: ") for player in players]
    turns.append((gm, b"+round/next\r\n", b" begins."))
    listeners = {each.fileno(): each for each in (gm, *players)}
    delays, lost = [], 0
    with select.epoll() as poller:
        for descriptor in listeners:
            poller.register(descriptor, select.EPOLLIN)
        cpu, began = cpu_seconds(pid), time.perf_counter()
        for typist, line, answer in turns * rounds:
            sent_at, unheard = time.perf_counter(), len(listeners)
            typist.sendall(line)
            typist.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)
            while unheard and (ready := poller.poll(SECONDS_OF_SILENCE)):
                unheard -= sum(listeners[each].recv(65536).count(answer) for each, _ in ready)
            delays.append(time.perf_counter() - sent_at)
            lost += unheard
            assert lost < 100, f"{line} is not being answered."
        seconds, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu
    return Run(cpu / rounds, rounds / seconds, percentile(delays, 50), percentile(delays, 99), lost)
