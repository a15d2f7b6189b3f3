#!/usr/bin/env python3
"""Prints the share of 33 ms face records that have the right mouth, beside simpler ways of moving it.

Usage: measure.py PROBE [--tuning]. The sentences and the voices are ones that train.py never sees, unless --tuning asks
for its own.
"""

import math
import random
import subprocess
import sys
import tempfile
from array import array
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path
from typing import Callable

from speakers import MOUTHS, PHONES, Speech, espeak, sentences, speak

RECORD = 33
ENGLISH = ["en-us+m6", "en-us+f4", "en+m7", "en+f5", "en-gb-scotland+m5", "en-us-nyc+steph"]
Speaker = Callable[[str, str], Speech]


def in_a_noisy_room(speech: Speech) -> Speech:
    """Adds two echoes, and hiss 25 dB under the speech."""
    draw, dry = random.Random(1), speech.samples
    hiss = math.sqrt(sum(sample * sample for sample in dry) / len(dry)) / 10 ** (25 / 20)
    near, far = speech.rate * 13 // 1000, speech.rate * 37 // 1000
    speech.samples = array("h", (round(0.5 * (sample + 0.3 * dry[i - near] + 0.15 * dry[i - far] + draw.gauss(0, hiss)))
                                 for i, sample in enumerate(dry)))
    return speech


def groups(tuning: bool) -> list[tuple[str, list[str], list[str], Speaker]]:
    """Each row's name, languages, voices and way of speaking. A voice that starts with + follows the language."""
    english = ["en-us+m1", "en+f2"] if tuning else ENGLISH
    flite = ["flite:slt", "flite:kal16"] if tuning else ["flite:rms"]
    others = ["fr", "es", "de", "ja", "ar"] if tuning else ["fr", "es", "it", "ja"]
    return [("eSpeak NG, English", ["en"], english, speak),
            ("The same, by eSpeak's own times", ["en"], english, lambda text, voice: espeak(text, voice, 1, 1, False)),
            (f"eSpeak NG: {', '.join(others)}", others, ["+m2", "+f1"] if tuning else ["+m6", "+f4"], speak),
            ("Flite, English", ["en"], flite, speak),
            ("Flite, with echo and hiss", ["en"], flite, lambda text, voice: in_a_noisy_room(speak(text, voice)))]


def loudness(speech: Speech, count: int) -> list[int]:
    """Of each record, in steps of 2 dB under the loudest."""
    edges = [k * RECORD * speech.rate // 1000 for k in range(count + 1)]
    powers = [1 + sum(sample * sample for sample in speech.samples[a:b]) for a, b in zip(edges, edges[1:])]
    return [round(5 * math.log10(max(powers) / power)) for power in powers]


def measure(probe: str, said: list[tuple[str, str, Speech]]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        rows = ""
        for index, (language, text, speech) in enumerate(said):
            speech.save(Path(folder, f"{index}.wav"))
            rows += f"{folder}/{index}.wav\t{language}\t{text}\n"
        out = subprocess.run([probe, "mouths"], input=rows, text=True, capture_output=True, check=True).stdout

    right, total, by_level = Counter[str](), Counter[str](), defaultdict[int, Counter[str]](Counter)
    for (_, _, speech), row in zip(said, out.splitlines()):
        aligned, by_ear, from_text = row.split()
        truth = "".join(MOUTHS[PHONES.index(phone)] for phone in speech.phones()[RECORD // 2::RECORD])[:len(aligned)]
        checks = [(name, a == b) for name, got in [("aligned", aligned), ("ear", by_ear), ("text", from_text)]
                  for a, b in zip(got, truth)]
        checks += [("speech", a == b) for a, b in zip(aligned, truth) if b != "X"]
        checks += [("silence", a in "AX") for a, b in zip(aligned, truth) if b == "X"]
        checks += [("closure", any(a in "AX" for a, _ in run))
                   for mouth, run in groupby(zip(aligned, truth), lambda pair: pair[1]) if mouth == "A"]
        for name, passed in checks:
            right[name] += passed
            total[name] += 1
        for level, mouth in zip(loudness(speech, len(truth)), truth):
            by_level[level][mouth] += 1
    # The baseline is the best that loudness could do: at each level, the mouth that is commonest in these very answers.
    right["loudness"], total["loudness"] = sum(max(seen.values()) for seen in by_level.values()), total["aligned"]
    columns = ["aligned", "loudness", "text", "ear", "speech", "silence", "closure"]
    return [right[name] / total[name] for name in columns]


def main() -> int:
    tuning = "--tuning" in sys.argv
    texts = sentences("tuning.tsv" if tuning else "held_out.tsv")
    print("| Speech | Sound and text | Loudness alone | Text alone | Sound alone | Sound and text, pauses left out "
          "| Shut in silence | Shut on p, b, m |\n" + "|---" * 8 + "|")
    shares = []
    for name, languages, voices, speaker in groups(tuning):
        said = [(language, text, speaker(text, language + voice if voice[0] == "+" else voice))
                for language in languages for voice in voices for text in texts[language]]
        shares.append(measure(sys.argv[1], said))
        print(f"| {name} | " + " | ".join(f"{share:.0%}" for share in shares[-1]) + " |", flush=True)
    return 0 if shares[0][0] >= 0.7 else 1


if __name__ == "__main__":
    sys.exit(main())
