import subprocess
import sys

import pytest

from deduce.screenshots import from_image
from tests.deduce.screenshots import scenes
from tests.deduce.screenshots.skins import Skin
from tools.measure_screenshots import judged

ROWS = scenes.game(0, 16, 30, 99)
PEAK_MEMORY = """
import re, sys, deduce
deduce.from_image(sys.stdin.buffer.read())
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.parametrize(
    ("size", "pitch"), [((1920, 1080), 24), ((3840, 2160), 48)], ids=["1080p", "4K"]
)
def test_expert_board_on_a_desktop(race, small, size, pitch):
    size, pitch = ((800, 600), 16) if small else (size, pitch)
    screen = scenes.desktop(0, size)
    window, _ = scenes.window(Skin(0, "classic"), ROWS, pitch, 99 - "".join(ROWS).count("F"))
    screen.paste(window, (size[0] // 4, size[1] // 4))
    file = scenes.saved(screen, compress_level=1)
    assert judged(race.ours(lambda: from_image(file)), ROWS)[0] == "right"
    race.note(f"{race.seconds:.2f} s from the PNG's bytes")
    if sys.platform == "linux":
        peak = subprocess.check_output([sys.executable, "-c", PEAK_MEMORY], input=file)
        race.note(f"the whole process peaks at {int(peak) / 1024:.0f} MB")
