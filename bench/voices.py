#!/usr/bin/env python3
"""Starts a story of 100,000 voiced lines, with short voices and with long ones, beside the same story with none.

Usage: voices.py TROUPE. It needs ffmpeg. The voices are hard links, so they take little room.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

LINES = 100_000
LINKS_TO_A_FILE = 50_000


def start(troupe: str, story: Path) -> tuple[float, float]:
    """The processor seconds and the peak mebibytes of playing the first line."""
    child = subprocess.Popen([troupe, "run", story, "--until", "0.5"], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit("the story did not run")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def give_voices(story: Path, extension: str, seconds: int) -> None:
    folder = story / "voice" / "en"
    folder.mkdir(parents=True)
    for line in range(LINES):
        if line % LINKS_TO_A_FILE == 0:
            first = folder / f"m{line}.{extension}"
            subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"anoisesrc=d={seconds}", first], check=True)
        else:
            os.link(first, folder / f"m{line}.{extension}")


def main() -> None:
    source = "character Mara\n" + "".join(f'Mara "Line {line}." #line:m{line}\n' for line in range(LINES))
    print("| Voices | Processor time | Peak memory |\n|---|---|---|")
    for extension, seconds in [("", 0), ("wav", 1), ("wav", 60), ("ogg", 1), ("ogg", 60), ("flac", 60), ("mp3", 60)]:
        with tempfile.TemporaryDirectory() as folder:
            story = Path(folder)
            (story / "main.troupe").write_text(source)
            if extension:
                give_voices(story, extension, seconds)
            spent, memory = start(sys.argv[1], story / "main.troupe")
            print(f"| {f'{seconds} s, {extension}' if extension else 'None'} | {spent:.1f} s | {memory:.0f} MiB |")


if __name__ == "__main__":
    main()
