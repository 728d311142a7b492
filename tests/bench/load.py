"""Rooms full of listeners, and what Linux says that a server process has used."""

import re
import select
import socket
import statistics
import time
from pathlib import Path

from attrs import frozen

from tests.client import Client

MOST_SECONDS = 20  # for one run
SECONDS_OF_SILENCE = 3  # After this, whatever has not arrived is lost.


def cpu_seconds(pid):
    """User and system time, of all its threads."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def resident_kib(pid, *, peak=False):
    field = "VmHWM" if peak else "VmRSS"
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def percentile(values, percent):
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def fill_rooms(port, rooms, size, login=lambda _number: "connect guest"):
    """Log players in to mushgm, and return the clients in each room."""
    filled = []
    for room in range(rooms):
        clients = [Client(port) for _ in range(size)]
        for seat, client in enumerate(clients):
            client.send(login(room * size + seat), f"+room Room {room}")
        for _ in range(2):  # The second time, everyone's arrival has been announced.
            for client in clients:
                client.heard()
        filled.append(clients)
    return filled


@frozen
class Run:
    cpu_each: float
    per_second: float
    p50: float
    p99: float
    lost: int


def roll_in(rooms, pid, rolls_each, line=b"+roll 2d6+4\r\n"):
    """In all rooms at once, players take turns to roll, each when the last roll has reached all."""
    sockets = [[client.socket for client in room] for room in rooms]
    seats = {each.fileno(): (each, number) for number, room in enumerate(sockets) for each in room}
    unheard, rolled, sent_at, delays = [0] * len(rooms), [0] * len(rooms), [0.0] * len(rooms), []

    def roll(number):
        room = sockets[number]
        unheard[number] += len(room)
        rolled[number] += 1
        sent_at[number] = time.perf_counter()
        roller = room[rolled[number] % len(room)]
        roller.sendall(line)
        # TinyMUX holds a short line until the last is acknowledged. A late ACK would cost it 40 ms.
        roller.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, True)

    with select.epoll() as poller:
        for descriptor in seats:
            poller.register(descriptor, select.EPOLLIN)
        cpu, began = cpu_seconds(pid), time.perf_counter()
        for number in range(len(rooms)):
            roll(number)
        while any(unheard) and (ready := poller.poll(SECONDS_OF_SILENCE)):
            for descriptor, _ in ready:
                listener, number = seats[descriptor]
                data = listener.recv(65536)
                assert data, "The server hung up."
                if heard := data.count(b" rolls 2d6+4: "):
                    unheard[number] -= heard
                    if unheard[number] == 0:
                        delays.append(time.perf_counter() - sent_at[number])
                        if rolled[number] < rolls_each and sent_at[number] - began < MOST_SECONDS:
                            roll(number)
        seconds, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu
    p50, p99 = percentile(delays, 50), percentile(delays, 99)
    return Run(cpu / len(delays), len(delays) / seconds, p50, p99, sum(unheard))
