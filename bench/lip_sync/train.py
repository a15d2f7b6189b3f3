#!/usr/bin/env python3
"""Fits the network that hears phones, and writes src/formats/sound/phone_weights.inc.

Usage: train.py PROBE [CACHE]. It needs NumPy, and takes a few minutes. CACHE keeps the synthesised speech between runs.
"""

import pickle
import random
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

import numpy as np

from speakers import PHONES, sentences, speak

# None of these is among the voices that measure.py holds out.
VARIANTS = ["", "+m1", "+m2", "+m3", "+m4", "+f1", "+f2", "+f3", "+klatt", "+klatt2", "+Andy", "+Annie", "+linda"]
ACCENTS = ["en-us", "en", "en-gb-x-rp", "en-029"]
FLITE = ["flite:slt", "flite:awb", "flite:kal16"]
BANDS = 20
NEIGHBOURS = [-8, -5, -3, -1, 0, 1, 3, 5, 8]
SIZES = [len(NEIGHBOURS) * BANDS, 64, 64, len(PHONES)]
EPOCHS = 30
BATCH = 256

Array = Any
Example = tuple[Array, Array]


def synthesise(probe: str) -> list[Example]:
    """The spectrum and the phones of the tuning sentences' words, shuffled and said by many voices."""
    draw = random.Random(1)
    words = {language: " ".join(texts).split() for language, texts in sentences("tuning.tsv").items()}
    examples = []
    with tempfile.TemporaryDirectory() as folder:
        for index in range(1500):
            language = "en" if index % 5 < 4 else draw.choice([other for other in words if other != "en"])
            voice = (draw.choice(ACCENTS) if language == "en" else language) + draw.choice(VARIANTS)
            text = " ".join(draw.choices(words[language], k=draw.randint(2, 10)))
            speech = speak(text, draw.choice(FLITE) if index % 5 < 2 else voice, draw.uniform(0.8, 1.25),
                           draw.uniform(0.7, 1.4))
            speech.save(path := Path(folder, "speech.wav"))
            out = subprocess.run([probe, "spectrum"], input=bytes(path), capture_output=True, check=True).stdout
            phones = np.array([PHONES.index(phone) for phone in speech.phones()[5::10]])
            spectrum = np.frombuffer(out, np.float32)[1:].reshape(-1, BANDS)
            count = min(len(phones), len(spectrum))
            examples.append((spectrum[:count], phones[:count]))
    return examples


def speaking_power(spectrum: Array) -> Any:
    powers = spectrum.sum(axis=1)
    return np.quantile(powers[powers >= powers.max() / 1000], 0.9)


def disguised(spectrum: Array, draw: Any) -> Array:
    """The same speech from another throat, room and microphone, as the levels that the network takes."""
    bands = np.arange(BANDS)
    source = np.clip(bands * draw.uniform(0.94, 1.06) + draw.uniform(-0.6, 0.6), 0, BANDS - 1)
    warp = np.maximum(0, 1 - abs(bands[:, None] - source))
    colour = sum(draw.normal(0, 0.35) * np.cos(np.pi * wave * bands / BANDS) for wave in range(1, 5))
    colour = colour - (draw.random() < 0.15) * np.maximum(0, bands - draw.uniform(14, 19)) * 2
    power = 10 ** (np.log10(spectrum + 1e-14) @ warp + colour)
    if draw.random() < 0.3:
        echo, decay, dry = 10 ** draw.uniform(-2.5, -1), draw.uniform(0.5, 0.85), power.copy()
        for lag in range(1, 20):
            power[lag:] += echo * decay ** lag * dry[:-lag]
    if draw.random() < 0.6:
        hiss = 10 ** (draw.uniform(-7, -3.8) + draw.normal(0, 0.05) * (bands - BANDS / 2))
        power += speaking_power(power) * hiss * draw.gamma(3, 1 / 3, power.shape)
    return (np.log10(power / speaking_power(power) + 1e-6) / 3 + 1).astype(np.float32)


def with_neighbours(levels: Array) -> Array:
    rows = np.clip(np.arange(len(levels))[:, None] + NEIGHBOURS, 0, len(levels) - 1)
    return levels[rows].reshape(len(levels), -1)


def gradients(layers: list[Array], inputs: Array, phones: Array) -> tuple[list[Array], int]:
    """Of the cross-entropy, with the count of right answers. A layer's last row is its biases."""
    values = [inputs]
    for layer in layers:
        sums = values[-1] @ layer[:-1] + layer[-1]
        values.append(np.maximum(sums, 0))
    error = np.exp(sums - sums.max(axis=1, keepdims=True))
    error /= error.sum(axis=1, keepdims=True)
    error[np.arange(len(phones)), phones] -= 1
    found: list[Array] = []
    for layer, value in zip(layers[::-1], values[-2::-1]):
        found.insert(0, np.vstack([value.T @ error, error.sum(axis=0)]) / len(phones))
        if value is not inputs:
            error = (error @ layer[:-1].T) * (value > 0)
    return found, int((sums.argmax(axis=1) == phones).sum())


def fit(examples: list[Example]) -> list[Array]:
    """Adam with weight decay, on speech that is disguised afresh for each epoch."""
    draw = np.random.default_rng(1)
    layers = [draw.normal(0, (2 / m) ** 0.5, (m + 1, n)).astype(np.float32) for m, n in zip(SIZES, SIZES[1:])]
    means, squares = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]
    phones = np.concatenate([said for _, said in examples])
    for epoch in range(EPOCHS):
        inputs = np.vstack([with_neighbours(disguised(spectrum, draw)) for spectrum, _ in examples])
        rate, right = 0.003 * (1 - epoch / EPOCHS), 0
        for batch in np.array_split(draw.permutation(len(phones)), len(phones) // BATCH):
            found, count = gradients(layers, inputs[batch], phones[batch])
            right += count
            for layer, mean, square, gradient in zip(layers, means, squares, found):
                mean += 0.1 * (gradient + 1e-12 - mean)
                square += 0.002 * (gradient * gradient + 1e-16 - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.02 * layer)
        print(f"epoch {epoch + 1}: {right / len(phones):.1%} of {len(phones)} slices", file=sys.stderr)
    # Common phones would otherwise spread over their rarer neighbours in an alignment.
    layers[-1][-1] -= 0.5 * np.log(np.bincount(phones) / len(phones) * len(PHONES))
    return layers


def source_of(layers: list[Array]) -> str:
    text = "// Written by bench/lip_sync/train.py, from synthetic speech. Do not edit.\n"
    text += f"constexpr std::array neighbourSlices{{{', '.join(map(str, NEIGHBOURS))}}};\n"
    for index, layer in enumerate(layers):
        scale = abs(layer).max() / 127
        numbers = textwrap.fill(" ".join(f"{round(weight / scale)}," for weight in layer.flat), 150).replace(" ", "")
        text += f"constexpr NetworkLayer<{len(layer) - 1}, {layer.shape[1]}> phoneLayer{index}{{{scale:.6g}F, {{\n"
        text += numbers + "\n}};\n"
    return text


def main() -> None:
    cache = Path(sys.argv[2]) if len(sys.argv) > 2 else None
    examples = pickle.loads(cache.read_bytes()) if cache and cache.exists() else synthesise(sys.argv[1])
    if cache:
        cache.write_bytes(pickle.dumps(examples))
    (Path(__file__).parents[2] / "src/formats/sound/phone_weights.inc").write_text(source_of(fit(examples)))


if __name__ == "__main__":
    main()
