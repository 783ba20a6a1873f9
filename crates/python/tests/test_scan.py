import json
import pickle

import numpy as np
import pytest
import quarterturn
from cubes import COLOURS, STICKERS, TWISTED
from quarterturn import Cube, scan

PAINTS = {"W": (90, 88, 80), "R": (61, 8, 9), "G": (8, 55, 27), "Y": (85, 78, 12), "O": (84, 30, 8), "B": (6, 22, 60)}
READINGS = [PAINTS[colour] for colour in COLOURS]


def test_readings_are_a_list_an_array_or_a_file(tmp_path):
    (tmp_path / "readings.json").write_text(json.dumps(READINGS), encoding="utf-16")
    for source in [[None, *READINGS[1:]], np.reshape(READINGS, (6, 3, 3, 3)), tmp_path / "readings.json"]:
        found = scan(source)
        assert (found.cube, found.colours, len(found.confidence)) == (STICKERS, COLOURS, 54)
    assert set(found.to_dict()) <= set(quarterturn.Scan.__annotations__)
    assert scan(READINGS, up="yellow", front="green").colours == Cube(COLOURS).apply("z2").colours


def test_a_scan_is_taught_in_its_own_colours():
    seen = scan(READINGS, up="yellow", front="green")
    assert quarterturn.solve(seen, method="beginner") == quarterturn.solve(seen.colours, method="beginner")
    assert quarterturn.solve(seen, method="beginner") != quarterturn.solve(seen.cube, method="beginner")


def test_photos_are_paths_or_bytes(tmp_path):
    # One picture of the net, with a box inside each sticker, stands for a rig with one camera.
    picture = quarterturn.draw(COLOURS, "png")
    picture.save(tmp_path / "net.png")
    width, height = (int.from_bytes(picture.data[at : at + 4], "big") for at in (16, 20))
    faces = [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (3, 1)]
    cells = [(3 * x + column, 3 * y + row) for x, y in faces for row in range(3) for column in range(3)]
    boxes = [[round((x + 0.5) * width / 12) - 2, round((y + 0.5) * height / 9) - 2, 4, 4, 1] for x, y in cells]
    for photo in [picture.data, tmp_path / "net.png"]:
        assert scan([photo], boxes=boxes).cube == STICKERS


def test_a_scan_that_is_no_cube_raises_with_what_was_seen(tmp_path):
    with pytest.raises(quarterturn.ImpossibleCubeError) as caught:
        scan([PAINTS["WRGYOB"["URFDLB".index(face)]] for face in TWISTED])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.scan.solvable, error.scan.cube, len(error.scan.colours)) == (False, None, 54)
    assert error.repairs
    with pytest.raises(quarterturn.UnreadableCubeError, match="6 photos"):
        scan([b"", b""])
    with pytest.raises(FileNotFoundError, match=r"absent\.json"):
        scan(tmp_path / "absent.json")
    with pytest.raises(TypeError, match="list"):
        scan(tmp_path.glob("*.jpg"))


def test_raw_frames_and_boxes_without_photos_are_refused():
    with pytest.raises(TypeError, match="imencode"):
        scan([np.zeros((480, 640, 3), np.uint8)] * 6)
    with pytest.raises(quarterturn.OptionError, match="for photos"):
        scan(READINGS, boxes=[[0, 0, 4, 4]] * 54)
