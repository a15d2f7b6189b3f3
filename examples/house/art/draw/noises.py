"""The house's sound effects, from sines and noise."""
import math
import wave
from collections.abc import Callable
from pathlib import Path

from pixels import noise

RATE = 11025
Signal = Callable[[float], float]


def struck(t: float, hertz: float, decay: float) -> float:
    if t < 0:
        return 0
    turn = 2 * math.pi * hertz * t
    return math.exp(-t * decay) * (math.sin(turn) + 0.3 * math.exp(-t * 9) * math.sin(turn * 2.76)) * min(1.0, t * 800)


def doorbell(t: float) -> float:
    return 0.4 * (struck(t, 659.3, 5) + struck(t - 0.35, 523.3, 5))


def telephone(t: float) -> float:
    ringing = t < 0.35 or 0.5 < t < 0.85
    return 0.3 * struck(t % 0.05, 1175 if t % 0.1 < 0.05 else 1397, 45) * ringing


def alarm(t: float) -> float:
    return 0.3 * struck(t % 0.0625, 1760, 55)


def woof(t: float) -> float:
    phase = 2 * math.pi * (430 * t - 620 * t * t)
    voice = sum(math.sin(phase * n) * level for n, level in ((1, 0.5), (2, 0.6), (3, 0.3), (4, 0.12)))
    return 0.4 * math.pow(math.sin(math.pi * min(1.0, t / 0.18)), 0.7) * (voice + 0.3 * noise(round(t * RATE)) - 0.15)


def typewriter(t: float) -> float:
    since = min(t - start for start in (0, 0.11, 0.19, 0.34, 0.43, 0.58, 0.66) if t >= start)
    return 0.45 * math.exp(-since * 150) * (noise(round(t * RATE)) * 2 - 1) + 0.15 * struck(since, 240, 70)


def ding(t: float) -> float:
    return 0.3 * struck(t, 2093, 7)


NOISES: dict[str, tuple[Signal, float]] = {
    "doorbell": (doorbell, 1.2),
    "phone": (telephone, 2),
    "alarm": (alarm, 0.25),
    "woof": (woof, 0.18),
    "typing": (typewriter, 0.8),
    "ding": (ding, 0.6),
}


def write_noises(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (signal, seconds) in NOISES.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(bytes(round(128 + 127 * signal(i / RATE)) for i in range(round(seconds * RATE))))
