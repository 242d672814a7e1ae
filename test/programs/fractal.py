"""Usage: fractal.py PROGRAM

Runs the fractal program as a user would, on the host, and compares its pictures with points that are computed here.
"""

import math
import struct
import unittest
import zlib
from collections.abc import Callable
from itertools import product

from harness import ProgramTest

Map = Callable[[complex], complex]


def towards(corner: complex, scale: float) -> Map:
    return lambda z: corner + (z - corner) * scale


def affine(x_image: complex, y_image: complex, shift: complex) -> Map:
    return lambda z: z.real * x_image + z.imag * y_image + shift


def points_of(maps: list[Map], depth: int, start: complex) -> list[complex]:
    points = [start]
    for _ in range(depth):
        points = [carry(point) for point in points for carry in maps]
    return points


CLIMB = affine(0.85 - 0.04j, 0.04 + 0.85j, 1.6j)
SHAPES: dict[str, list[Map]] = {
    "sierpinski": [towards(corner, 1 / 2) for corner in (0, 1, complex(1, math.sqrt(3)) / 2)],
    "carpet": [towards(complex(x, y) / 2, 1 / 3) for x, y in product(range(3), repeat=2) if (x, y) != (1, 1)],
    "fern": [
        CLIMB,
        lambda z: points_of([CLIMB], 3, z)[0],
        affine(0.2 + 0.23j, -0.26 + 0.22j, 1.6j),
        affine(-0.15 + 0.26j, 0.28 + 0.24j, 0.44j),
        affine(0, 0.16j, 0),
    ],
    "dragon": [lambda z: z * (1 + 1j) / 2, lambda z: 1 - z * (1 - 1j) / 2],
}


class Fractal(ProgramTest):
    def inked_pixels(self, png: bytes, width: int, height: int) -> set[tuple[int, int]]:
        self.assertEqual(png[:8], b"\x89PNG\r\n\x1a\n")
        chunks: dict[bytes, bytes] = {}
        at = 8
        while at < len(png):
            length, kind = struct.unpack_from(">I4s", png, at)
            content, checksum = struct.unpack_from(f">{length}sI", png, at + 8)
            self.assertEqual(checksum, zlib.crc32(kind + content))
            chunks[kind] = chunks.get(kind, b"") + content
            at += length + 12
        self.assertEqual(list(chunks), [b"IHDR", b"IDAT", b"IEND"])
        self.assertEqual(struct.unpack(">II5B", chunks[b"IHDR"]), (width, height, 8, 2, 0, 0, 0))
        rows = list(struct.iter_unpack("B" + "3s" * width, zlib.decompress(chunks[b"IDAT"])))
        self.assertEqual([row[0] for row in rows], [0] * height)
        return {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row[1:]) if pixel != b"\xff" * 3}

    def test_pictures_show_every_point(self) -> None:
        for (shape, maps), most_points in product(SHAPES.items(), (1, 10, 5000)):
            depth = int(math.log(most_points, len(maps)))
            with self.subTest(shape=shape, depth=depth):
                [fixed_point] = points_of(maps[:1], 500, 0)
                points = points_of(maps, depth, fixed_point)
                answer = self.expect(f"--shape {shape} --depth {depth} --size 101 --png f.png", points=len(points))
                (left, bottom, right, top), width, height = answer["view"], answer["width"], answer["height"]
                expected = {
                    ((z.real - left) * width // (right - left), (top - z.imag) * height // (top - bottom))
                    for z in points
                }
                self.assertEqual(self.inked_pixels((self.folder / "f.png").read_bytes(), width, height), expected)
                self.assertEqual((max(width, height), answer["pixels_hit"]), (101, len(expected)))

    def test_default_shape(self) -> None:
        self.expect("", shape="sierpinski", points=3**14, width=1024)

    def test_one_pixel_through_a_pipe(self) -> None:
        png = self.run_with("--shape Fern --depth 2 --size 1 --png -").stdout
        self.assertEqual(self.inked_pixels(png, 1, 1), {(0, 0)})

    def test_bad_arguments(self) -> None:
        for arguments, cause in {
            "--depth 26": "at most 25",
            "--depth 2000000000 --shape dragon": "at most 39",
            "--depth -1": "--depth: '-1'",
            "--size 0": "--size: '0'",
            "--shape circle": "--shape",
            "--png nowhere/f.png": "^nowhere/f.png: cannot write",
        }.items():
            self.expect_error(arguments, cause)


if __name__ == "__main__":
    unittest.main()
