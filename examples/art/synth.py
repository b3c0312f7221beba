"""A small synthesizer for the scripts that generate the examples' sounds. It needs numpy and soundfile."""

from pathlib import Path

import numpy as np
import soundfile

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SAMPLE_RATE = 32000


def get_frequency(name):
    """Returns the frequency in Hz of the note `name`, such as "A4", "F#3" or "Bb5"."""
    semitone = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name[1:].count("b")
    return 440 * 2 ** ((semitone - 9) / 12 + int(name[-1]) - 4)


def make_time_axis(seconds):
    return np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def apply_envelope(wave, attack=0.004, release=0.02):
    """Applies linear `attack` and `release` ramps, in seconds, to prevent clicks."""
    time = np.arange(len(wave)) / SAMPLE_RATE
    return wave * np.minimum(time / attack, 1) * np.minimum((time[-1] - time) / release, 1)


def make_tone(pitch, seconds, partials=(1,), decay=0, to=None, vibrato=0, **shape):
    """`partials` are the harmonics' amplitudes; higher ones decay faster. The frequency glides from `pitch` to `to`."""
    time = make_time_axis(seconds)
    curve = pitch * ((to or pitch) / pitch) ** (time / seconds)
    curve *= 1 + vibrato * np.minimum(time * 3, 1) * np.sin(2 * np.pi * 5.5 * time)
    phase = 2 * np.pi * np.cumsum(curve) / SAMPLE_RATE
    waves = (level * np.sin(n * phase) * np.exp(-decay * n**0.6 * time) for n, level in enumerate(partials, 1))
    return apply_envelope(sum(waves) / sum(partials), **shape)


def make_noise(seconds, decay, low, high):
    """Returns noise that is band-limited to between `low` and `high` Hz."""
    time = make_time_axis(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(1).normal(size=len(time)))
    bins = np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE)
    wave = np.fft.irfft(spectrum * ((bins > low) & (bins < high)), len(time))
    return apply_envelope(wave / abs(wave).max() * np.exp(-decay * time), attack=0.002)


def mix_waves(*parts):
    """Sums `parts`, each of which is (start time in seconds, samples)."""
    total = np.zeros(max(int(start * SAMPLE_RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        total[int(start * SAMPLE_RATE) :][: len(wave)] += wave
    return total


class Loop:
    """A stereo loop of fixed length. Samples past its end wrap to its start, so it repeats seamlessly."""

    def __init__(self, steps, step_seconds):
        self.step = step_seconds
        self.samples = np.zeros((int(steps * step_seconds * SAMPLE_RATE), 2))

    def add_wave(self, step, wave, level, pan=0):
        indices = (int(step * self.step * SAMPLE_RATE) + np.arange(len(wave))) % len(self.samples)
        self.samples[indices] += np.outer(wave * level, [min(1, 1 - pan), min(1, 1 + pan)])

    def add_score(self, score, instrument, level, pan=0):
        """`score` has one token per step: a note, "-" for a tie, or "." for a rest. Bar lines are ignored."""
        words = score.replace("|", " ").split()
        for step, word in enumerate(words):
            if word not in "-.":
                held = next((n for n, later in enumerate(words[step + 1 :], 1) if later != "-"), len(words) - step)
                self.add_wave(step, instrument(get_frequency(word), held * self.step), level, pan)

    def apply_echo(self, steps, level):
        dry = self.samples
        for n in range(1, 5):
            dry = np.roll(dry[:, ::-1], int(steps * self.step * SAMPLE_RATE), axis=0)
            self.samples = self.samples + dry * level**n


def save_sound(name, samples, peak):
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", SAMPLE_RATE, samples.ndim) as file:
        for part in np.array_split(samples * peak / abs(samples).max(), len(samples) // SAMPLE_RATE + 1):
            file.write(part)  # The Vorbis encoder keeps each write on the stack.
