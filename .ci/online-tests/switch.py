#!/usr/bin/env python3
"""A network switch that delays every frame and loses some UDP, for kernels that have no netem.

Usage: switch.py DELAY_MS JITTER_MS LOSS PORT...

It makes a TAP device for each port, and prints "ready". Each frame takes the delay, give or take the
jitter. When its input closes, it prints for each port the UDP frames and IP bytes that came in, and
the frames that it lost, as JSON.
"""

import fcntl
import heapq
import json
import os
import random
import select
import struct
import sys
import time

TUNSETIFF = 0x400454CA
IFF_TAP_WITH_NO_HEADER = 0x1002
ETHERNET_HEADER = 14


def open_tap(name: str) -> int:
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP_WITH_NO_HEADER))
    return tap


def is_udp(frame: bytes) -> bool:
    kind = frame[12:14]
    return kind == b"\x08\x00" and frame[23] == 17 or kind == b"\x86\xdd" and frame[20] == 17


def run(delay: float, jitter: float, loss: float, names: list[str]) -> dict[str, dict[str, int]]:
    ports = {open_tap(name): name for name in names}
    counts = {name: {"frames": 0, "bytes": 0, "lost": 0} for name in names}
    port_of: dict[bytes, int] = {}
    waiting: list[tuple[float, int, bytes]] = []
    chance = random.Random(1)
    print("ready", flush=True)
    while True:
        pause = max(waiting[0][0] - time.monotonic(), 0) if waiting else None
        for tap in select.select([*ports, 0], [], [], pause)[0]:
            if tap == 0:
                return counts
            try:
                frame = os.read(tap, 65536)
            except OSError:
                del ports[tap]  # Its namespace has gone.
                continue
            port_of[frame[6:12]] = tap
            if is_udp(frame):
                count = counts[ports[tap]]
                count["frames"] += 1
                count["bytes"] += len(frame) - ETHERNET_HEADER
                if chance.random() < loss:
                    count["lost"] += 1
                    continue
            arrival = time.monotonic() + delay + chance.uniform(-jitter, jitter)
            targets = [port_of[frame[:6]]] if frame[:6] in port_of else [it for it in ports if it != tap]
            for target in targets:
                heapq.heappush(waiting, (arrival, target, frame))
        while waiting and waiting[0][0] <= time.monotonic():
            _, target, frame = heapq.heappop(waiting)
            try:
                os.write(target, frame)
            except OSError:
                pass  # Its device is not up yet, or has gone.


if __name__ == "__main__":
    print(json.dumps(run(float(sys.argv[1]) / 1000, float(sys.argv[2]) / 1000, float(sys.argv[3]), sys.argv[4:])))
