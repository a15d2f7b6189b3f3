"""Plays a story in the terminal: python3 play.py STORY"""

import sys

import troupe

world = troupe.World(troupe.Story.open(sys.argv[1]), auto_commands=True)
for event in world.play():
    match event:
        case troupe.Line(who, text):
            print(f"{who}: {text}" if who else text)
        case troupe.Choice(question, options):
            print(question, *(f"  {number}) {option}" for number, option in enumerate(options, 1)), sep="\n")
            world.choose(int(input("> ")) - 1)
        case troupe.Input(prompt):
            world.type(input(f"{prompt} "))
        case troupe.Print(text) | troupe.Failure(text):
            print(text)
