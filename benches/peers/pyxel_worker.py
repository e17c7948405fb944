"""Draws the workloads with Pyxel. Each line of input names a method of Worker, with its arguments."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import pyxel

Json = dict[str, Any]
Arguments = tuple[Any, ...]
# A method, the arguments for one call, and arguments of the same types that draw nothing.
Plan = tuple[Callable[..., None], Callable[[Json], Arguments], Arguments]

WIDTH: int = 320
HEIGHT: int = 240
MAP_SIDE: int = 128
EYE_HEIGHT: int = 16


def image(art: Json) -> pyxel.Image:
    result = pyxel.Image(art["width"], art["height"])
    result.data_ptr()[:] = art["pixels"]
    return result


def tilemap(op: Json) -> pyxel.Tilemap:
    """Pyxel's tiles are 8x8, so a larger one takes several."""
    parts: int = op["side"] // 8
    result = pyxel.Tilemap(MAP_SIDE * parts, MAP_SIDE * parts, image(op["tiles"]))
    for y in range(result.height):
        for x in range(result.width):
            cell: int = op["cells"][y // parts * MAP_SIDE + x // parts]
            result.pset(x, y, (cell * parts + x % parts, y % parts))
    return result


def sprite_plan(screen: pyxel.Image, op: Json) -> Plan:
    art = image(op["art"])
    key = 0 if 0 in op["art"]["pixels"] else None
    width = -art.width if op["kind"] == "Flipped" else art.width
    look, left, top = (), 0, 0
    if op["kind"] == "Recoloured":
        screen.pal(1, 2)
    if op["kind"] == "Transformed":
        look, left, top = (op["degrees"], op["scale"]), art.width // 2, art.height // 2
    return (
        screen.blt,
        lambda c: (c["x"] - left, c["y"] - top, art, 0, 0, width, art.height, key, *look),
        (0, 0, art, 0, 0, 0, 0, key, *look),
    )


def plane_plan(draw: Callable[..., None], art: pyxel.Image | pyxel.Tilemap, op: Json) -> Plan:
    turn = (90, op["degrees"] + 90, 0)
    return (
        draw,
        lambda c: (0, 0, WIDTH, HEIGHT, art, (c["x"], c["y"], EYE_HEIGHT), turn, 60),
        (0, 0, 0, 0, art, (0, 0, EYE_HEIGHT), turn, 60),
    )


def plan(screen: pyxel.Image, op: Json) -> Plan | None:
    match op["kind"]:
        case "Rect" | "Dithered" | "RectOutline" | "Ellipse" as kind:
            screen.dither(0.5 if kind == "Dithered" else 1.0)
            draw = {"RectOutline": screen.rectb, "Ellipse": screen.elli}.get(kind, screen.rect)
            size = (op["width"], op["height"])
            return draw, lambda c: (c["x"], c["y"], *size, c["colour"]), (-9, -9, 0, 0, 1)
        case "Disc" | "Circle" as kind:
            draw = screen.circ if kind == "Disc" else screen.circb
            return draw, lambda c: (c["x"], c["y"], op["radius"], c["colour"]), (-9, -9, 0, 1)
        case "Line" | "Triangle" as kind:
            draw, numbers = (screen.line, 4) if kind == "Line" else (screen.tri, 6)
            return draw, lambda c: (*sum(c["corners"], []), c["colour"]), (*[-9] * numbers, 1)
        case "Sprite" | "Flipped" | "Recoloured" | "Transformed":
            return sprite_plan(screen, op)
        case "Tilemap" if op["side"] % 8 == 0:
            tiles, key = tilemap(op), None if op["opaque"] else 0
            nothing = (0, 0, tiles, 0, 0, 0, 0, key)
            return screen.bltm, lambda c: (0, 0, tiles, c["x"], c["y"], WIDTH, HEIGHT, key), nothing
        case "Plane":
            return plane_plan(screen.blt3d, image(op["art"]), op)
        case "TilemapPlane":
            return plane_plan(screen.bltm3d, tilemap(op), op)
        case "Text":
            return screen.text, lambda c: (c["x"], c["y"], op["text"], c["colour"]), (0, 0, "", 1)
        case "Flood":
            screen.data_ptr()[:] = op["walls"]["pixels"]
            return screen.fill, lambda c: (c["x"], c["y"], c["colour"]), (-9, -9, 1)
    return None


class Worker:
    screen: pyxel.Image
    draw: Callable[..., None]
    calls: list[Arguments]
    nothing: Arguments

    def font(self) -> list[int]:
        strip = pyxel.Image(95 * 4, 6)
        strip.text(0, 0, "".join(map(chr, range(32, 127))), 1)
        return list(strip.data_ptr())

    def prepare(self, workload: Json) -> bool:
        self.screen = pyxel.Image(WIDTH, HEIGHT)
        if (found := plan(self.screen, workload["op"])) is None:
            return False
        self.draw, arguments, self.nothing = found
        self.calls = [arguments(call) for call in workload["calls"]]
        return True

    def time(self, count: int) -> float:
        """The nanoseconds a call, less those of a call that draws nothing: Python's share."""
        drawing = min(self.run(self.calls[:count]) for _ in range(3))
        return (drawing - min(self.run([self.nothing] * count) for _ in range(3))) / count

    def run(self, calls: list[Arguments]) -> int:
        draw, start = self.draw, time.perf_counter_ns()
        for arguments in calls:
            draw(*arguments)
        return time.perf_counter_ns() - start

    def picture(self) -> list[int]:
        return list(self.screen.data_ptr())


if __name__ == "__main__":
    worker = Worker()
    for line in sys.stdin:
        name, *rest = json.loads(line)
        print(json.dumps(getattr(worker, name)(*rest)), flush=True)
