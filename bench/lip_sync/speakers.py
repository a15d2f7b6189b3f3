"""Synthetic speech whose phone times are known, from the libraries of eSpeak NG and Flite."""

import ctypes as c
import wave
from array import array
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

# The phones of src/screenplay/spelling.hpp, and the mouth for each.
PHONES = "_pbmfvlszSTtdnrhwie@aoRu"
MOUTHS = "XAAAGGHBBBBBBBBBFBCCDEEF"

IPA = {letter: phone for phone, letters in {
    "p": "p", "b": "bβ", "m": "mɱ", "f": "fɸ", "v": "vʋ", "l": "lɫɬʎɭ", "s": "s", "z": "zʒʑ", "S": "ʃɕʂ", "T": "θð",
    "t": "tkʔqc", "d": "dɡgɾɣɟ", "n": "nŋɲɴ", "r": "rɹʁʀɽ", "h": "hxçχħʕ", "w": "wɥ", "i": "iɪjᵻɨʝ", "e": "eɛæ",
    "@": "əʌɐ", "a": "aɑä", "o": "oɔɒ", "R": "ɜɚøœ", "u": "uũʊyʏɯʉ"}.items() for letter in letters}

ARPABET = dict(pair.split(":") for pair in """pau:_ p:p b:b m:m f:f v:v l:l s:s z:z zh:z sh:S th:T dh:T t:t k:t d:d g:d
    n:n ng:n r:r hh:h w:w y:i iy:i ih:i eh:e ae:e ax:@ ah:@ aa:a ao:o er:R axr:R uw:u uh:u ch:tS jh:dz ey:ei ay:ai
    oy:oi aw:au ow:ou""".split())


@dataclass
class Speech:
    samples: "array[int]"
    rate: int
    # When each phone starts, in milliseconds. One entry may hold two phones, as a diphthong does.
    starts: list[tuple[int, str]]

    @property
    def length(self) -> int:
        return len(self.samples) * 1000 // self.rate

    def phones(self) -> str:
        """The phone at each millisecond."""
        out = "_" * self.starts[0][0]
        for (start, phones), (end, _) in zip(self.starts, self.starts[1:] + [(self.length, "")]):
            out += "".join(phones[at * len(phones) // (end - start)] for at in range(end - start))
        return out.ljust(self.length, "_")[:self.length]

    def save(self, path: Path) -> None:
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(self.samples.tobytes())


class EspeakEvent(c.Structure):
    _fields_ = [("type", c.c_int), ("id", c.c_uint), ("text_position", c.c_int), ("length", c.c_int),
                ("audio_position", c.c_int), ("sample", c.c_int), ("user", c.c_void_p), ("name", c.c_char * 8)]


class FliteWave(c.Structure):
    _fields_ = [("type", c.c_char_p), ("rate", c.c_int), ("count", c.c_int), ("channels", c.c_int),
                ("samples", c.POINTER(c.c_short))]


@cache
def espeak_library() -> tuple[c.CDLL, int]:
    library = c.CDLL("libespeak-ng.so.1")
    synchronous, phone_events_in_ipa = 2, 3
    return library, library.espeak_Initialize(synchronous, 0, None, phone_events_in_ipa)


def mend_closures(speech: Speech) -> None:
    """eSpeak dates a consonant from its release. The dead silence before that is its closure, not the last vowel."""
    for index, (start, phones) in enumerate(speech.starts[1:], 1):
        earliest, before = speech.starts[index - 1]
        while before != "_" and start > earliest + 10 and not any(
                abs(sample) > 30 for sample in speech.samples[(start - 1) * speech.rate // 1000:
                                                              start * speech.rate // 1000]):
            start -= 1
        speech.starts[index] = (start, phones)


def espeak(text: str, voice: str, pace: float, pitch: float, mended: bool = True) -> Speech:
    library, rate = espeak_library()
    speech = Speech(array("h"), rate, [])

    def take(samples: Any, count: int, events: Any) -> int:
        speech.samples.extend(samples[:count] if count else [])
        index = 0
        while (event := events[index]).type != 0:
            name = event.name.decode(errors="ignore")
            if event.type == 7 and not name.startswith(("(", "ʲ")):
                phones = "".join(IPA.get(letter, "") for letter in name)
                speech.starts.append((event.audio_position, phones or "_"))
            index += 1
        return 0

    callback = c.CFUNCTYPE(c.c_int, c.POINTER(c.c_short), c.c_int, c.POINTER(EspeakEvent))(take)
    library.espeak_SetSynthCallback(callback)
    if library.espeak_SetVoiceByName(voice.encode()) != 0:
        raise SystemExit(f"eSpeak NG has no voice {voice}")
    library.espeak_SetParameter(1, round(165 * pace), 0)
    library.espeak_SetParameter(3, round(50 * pitch), 0)
    utf8_with_end_pause = 0x1001
    library.espeak_Synth(text.encode(), c.c_size_t(len(text.encode()) + 1), 0, 1, 0, utf8_with_end_pause, None, None)
    if mended:
        mend_closures(speech)
    return speech


def call(library: c.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(library, name)
    function.restype = result
    return function(*arguments)


@cache
def flite_voice(name: str) -> tuple[c.CDLL, c.c_void_p]:
    library = c.CDLL("libflite.so.1", c.RTLD_GLOBAL)
    library.flite_init()
    voice = call(c.CDLL(f"libflite_cmu_us_{name}.so.1"), f"register_cmu_us_{name}", c.c_void_p, None)
    return library, c.c_void_p(voice)


def flite(text: str, name: str, pace: float, pitch: float) -> Speech:
    library, voice = flite_voice(name)

    def pointer(function: str, *arguments: Any) -> c.c_void_p:
        return c.c_void_p(call(library, function, c.c_void_p, *arguments))

    features = c.cast(voice, c.POINTER(c.c_void_p * 2)).contents[1]
    library.flite_feat_set_float(c.c_void_p(features), b"duration_stretch", c.c_float(1 / pace))
    library.flite_feat_set_float(c.c_void_p(features), b"f0_shift", c.c_float(pitch))
    utterance = pointer("flite_synth_text", text.encode(), voice)
    sound = call(library, "utt_wave", c.POINTER(FliteWave), utterance).contents
    speech = Speech(array("h", sound.samples[:sound.count]), sound.rate, [])
    start = 0
    item = pointer("relation_head", pointer("utt_relation", utterance, b"Segment"))
    while item:
        speech.starts.append((start, ARPABET[call(library, "item_feat_string", c.c_char_p, item, b"name").decode()]))
        start = round(1000 * call(library, "item_feat_float", c.c_float, item, b"end"))
        item = pointer("item_next", item)
    library.delete_utterance(utterance)
    return speech


def speak(text: str, voice: str, pace: float = 1, pitch: float = 1) -> Speech:
    """`voice` is one of eSpeak's, such as en-us+f2, or flite:NAME."""
    if voice.startswith("flite:"):
        return flite(text, voice.removeprefix("flite:"), pace, pitch)
    return espeak(text, voice, pace, pitch)


def sentences(name: str) -> dict[str, list[str]]:
    """The sentences of a file beside this one, by language."""
    found: dict[str, list[str]] = {}
    for row in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        language, text = row.split("\t")
        found.setdefault(language, []).append(text)
    return found
