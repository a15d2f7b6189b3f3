"""Every host plays story.troupe to the same hash, and loads every other's save. Usage: test_hosts.py BUILD"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINDINGS = HERE.parent.parent / "bindings"
BUILD = Path(sys.argv.pop(1)).resolve()
EXPECTED = (HERE / "expected.txt").read_text()
STORY = HERE / "story.troupe"
SCRATCH = tempfile.TemporaryDirectory(prefix="troupe hosts ")
WORK = Path(SCRATCH.name)


def run(*command: object, typed: str = "", **environment: str) -> str:
    inherited = {name: value for name, value in os.environ.items() if name != "TROUPE_LIBRARY"}
    done = subprocess.run([str(word) for word in command], input=typed, capture_output=True, text=True, timeout=60,
                          cwd=WORK, env={**inherited, "HOME": str(WORK), "LC_ALL": "C.UTF-8", **environment})
    if done.returncode != 0 or "SCRIPT ERROR" in done.stderr:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def snippet(page: str, language: str) -> str:
    return str(re.findall(rf"^```{language}\n(.*?)^```", (BINDINGS.parent / "docs" / page).read_text(), re.M | re.S)[0])


def python(*arguments: object, typed: str = "") -> str:
    return run(sys.executable, *arguments, typed=typed, PYTHONPATH=str(WORK / "site"))


def godot(*arguments: object) -> str:
    printed = run("godot3-server", "--path", WORK / "godot", "-s", "host.gd", *arguments)
    return "".join(line[2:] for line in printed.splitlines(keepends=True) if line.startswith("> "))


HOSTS: dict[str, Callable[..., str]] = {
    "c": lambda *arguments: run(BUILD / "host_c", *arguments),
    "python": lambda *arguments: python(HERE / "host.py", *arguments),
    "love": lambda *arguments: run("love", WORK / "love", *arguments),
    "godot": godot,
}


def setUpModule() -> None:
    """Sets each binding up as docs/hosts.md says."""
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-cache-dir", "--target", WORK / "site",
        BINDINGS / "python", TROUPE_LIBRARY=str(BUILD / "libtroupe-present.so.0"), PYTHONDONTWRITEBYTECODE="1")
    shutil.copytree(HERE / "love", WORK / "love")
    shutil.copy(BINDINGS / "love/troupe.lua", WORK / "love")
    shutil.copy(BUILD / "libtroupe.so.0", WORK / "love")
    shutil.copytree(BUILD / "godot", WORK / "godot")
    shutil.copy(HERE / "godot/host.gd", WORK / "godot")
    run(BUILD / "troupe", "build", STORY, "-o", WORK / "story.troupack")


def tearDownModule() -> None:
    SCRATCH.cleanup()


class Hosts(unittest.TestCase):
    def test_each_plays_source_and_pack_to_the_same_hash(self) -> None:
        for name, host in HOSTS.items():
            for story in STORY, WORK / "story.troupack":
                with self.subTest(host=name, story=story.name):
                    self.assertEqual(host(story, "play", "none"), EXPECTED)

    def test_a_save_with_an_open_ticket_loads_in_every_host(self) -> None:
        for saver, first in HOSTS.items():
            save = WORK / f"{saver}.save"
            before = first(STORY, "save", save)
            self.assertTrue(before.endswith("(café ☕)\n"), before)
            for loader, second in HOSTS.items():
                with self.subTest(saver=saver, loader=loader):
                    self.assertEqual(before + second(STORY, "load", save), EXPECTED)

    def test_the_rest_of_each_binding(self) -> None:
        python(HERE / "python_binding.py")
        self.assertEqual(HOSTS["love"]("none", "check"), "checked\n")
        self.assertEqual(godot(STORY, "check", "none"),
                         '[{"list":[1,0.1,null,"é"],"pool":[3]}, (1, 0, 2), 2, 8, [dice.roll, door.open], True, '
                         "True, ticket 99 was never given by this world, True]\n")

    def test_every_test_story_keeps_its_tickets_through_saves(self) -> None:
        self.assertGreater(int(python(HERE / "every_story.py", HERE.parent / "stories")), 40)

    def test_examples_run(self) -> None:
        self.assertIn("Otto: Shut it stays.\n", python(BINDINGS / "python/example/play.py", STORY, typed="1\n"))
        for project, script, probe in (
            (BINDINGS / "love/example", "main.lua", HERE / "love_probe.lua"),
            (BUILD / "godot", "example/example.gd", HERE / "godot/probe.gd"),
        ):
            copy = shutil.copytree(project, WORK / f"probed {probe.suffix}")
            with open(copy / script, "a") as file:
                file.write(probe.read_text())
            player = ["xvfb-run", "-a", "love"] if probe.suffix == ".lua" else ["godot3-server", "--path"]
            printed = run(*player, copy, TROUPE_LIBRARY=str(BUILD / "libtroupe-present.so.0"), ALSOFT_DRIVERS="null")
            self.assertIn("You're late, Otto, and the lamp is out.", printed)
            self.assertIn("Better. Now the boats can see us.", printed)

    def test_snippets_of_the_manual_run(self) -> None:
        story, wanted = snippet("embedding.md", "troupe"), snippet("embedding.md", "text")
        for folder in WORK, shutil.copytree(WORK / "love", WORK / "hello"), WORK / "godot":
            (folder / "hello.troupe").write_text(story)
        self.assertEqual(python("-c", snippet("hosts.md", "python")), wanted)
        (WORK / "hello/main.lua").write_text(snippet("hosts.md", "lua") + """
            local update = love.update
            function love.update() update(0.5) print(shown) if world:getState() == "ended" then os.exit(0) end end
            function love.errorhandler(message) print(message) os.exit(1) end""")
        (WORK / "godot/hello.gd").write_text(snippet("hosts.md", "gdscript") + "func _process(_delta):\n"
                                             "\tEngine.time_scale = 10\n\tprint(text)\n"
                                             "\tif troupe.get_state() == Troupe.State.ENDED: get_tree().quit()\n")
        (WORK / "godot/hello.tscn").write_text(
            '[gd_scene format=2]\n[ext_resource path="res://hello.gd" type="Script" id=1]\n'
            '[node name="Hello" type="Label"]\nscript = ExtResource( 1 )\n')
        for printed in run("love", WORK / "hello"), run("godot3-server", "--path", WORK / "godot", "hello.tscn"):
            self.assertLessEqual(set(wanted.splitlines()), set(printed.splitlines()))


unittest.main()
