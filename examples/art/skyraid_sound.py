"""Synthesizes Skyraid's sounds and music. It needs NumPy and oggenc."""

import subprocess
from pathlib import Path

import numpy as np

OUTPUT_DIRECTORY = Path(__file__).resolve().parent.parent / "assets/skyraid"
SAMPLE_RATE = 32000
random = np.random.default_rng(1)


def save_sound(name, samples, peak=0.8):
    data = (samples * (peak * 32767 / np.abs(samples).max())).astype("<i2")
    shape = ["--raw", f"--raw-chan={samples.ndim}", f"--raw-rate={SAMPLE_RATE}"]
    subprocess.run(
        ["oggenc", "-Q", "-q2", "--serial=1", *shape, "-o", OUTPUT_DIRECTORY / f"{name}.ogg", "-"],
        input=data.tobytes(),
        check=True,
    )


def make_time_axis(seconds):
    return np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE


def apply_envelope(samples, decay):
    """Applies an exponential `decay`, per second, and short attack and release ramps that prevent clicks."""
    t = np.arange(len(samples)) / SAMPLE_RATE
    return samples * np.exp(-decay * t) * np.minimum(1, t / 0.003) * np.minimum(1, (t[-1] - t) / 0.02)


def make_tone(hertz, seconds, decay=0, harmonics=(1,), glide=1, vibrato=0):
    """Uses additive synthesis below the Nyquist frequency, so there is no aliasing."""
    t = make_time_axis(seconds)
    pitch = hertz * glide ** (t / seconds) * (1 + vibrato * np.minimum(1, t * 4) * np.sin(t * 36))
    phase = np.cumsum(pitch) * 2 * np.pi / SAMPLE_RATE
    return apply_envelope(
        sum(level * np.sin(n * phase) for n, level in enumerate(harmonics, 1) if n * pitch.max() < SAMPLE_RATE / 2.2), decay
    )


def make_noise(seconds, decay, low, high):
    spectrum = np.fft.rfft(random.normal(size=len(make_time_axis(seconds))))
    hertz = np.linspace(1, SAMPLE_RATE / 2, len(spectrum))
    samples = np.fft.irfft(spectrum / (1 + (hertz / high) ** 2) / (1 + (low / hertz) ** 2), len(make_time_axis(seconds)))
    return apply_envelope(samples / np.abs(samples).max(), decay)


def mix_waves(*parts):
    """Each part is (start, samples)."""
    out = np.zeros(max(int(start * SAMPLE_RATE) + len(samples) for start, samples in parts))
    for start, samples in parts:
        out[int(start * SAMPLE_RATE) :][: len(samples)] += samples
    return out


SAW = [1 / n for n in range(1, 11)]
SQUARE = [n % 2 / n for n in range(1, 10)]
ROUND = (1, 0.45, 0.25, 0.1)


def get_frequency(note):
    """Returns the frequency in Hz of `note`, such as "F#5"."""
    semitones = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b") + 12 * int(note[-1])
    return 440 * 2 ** ((semitones - 57) / 12)


def make_arpeggio(notes, gap):
    return mix_waves(*((n * gap, make_tone(get_frequency(note), 0.3, 14, SQUARE[:5])) for n, note in enumerate(notes.split())))


def write_song(name, tempo, chords, tune, kicks):
    """Each bar has one chord and eight eighth notes. In `tune`, "-" is a tie and "." is a rest."""
    eighth_note_duration = 30 / tempo
    out = np.zeros((round(len(chords) * 8 * eighth_note_duration * SAMPLE_RATE), 2))

    def play(at, samples, level, pan=0):
        # Samples past the end wrap to the start, so the loop is seamless.
        indices = (round(at * eighth_note_duration * SAMPLE_RATE) + np.arange(len(samples))) % len(out)
        out[indices] += np.outer(samples * level, (1 - pan, 1 + pan))

    for bar, chord in enumerate(chords):
        root = get_frequency(chord.rstrip("m") + "2")
        triad = [root * 4 * 2 ** (step / 12) for step in (0, 3 if chord.endswith("m") else 4, 7, 12)]
        triad = [hertz / (2 if root > 95 else 1) for hertz in triad]
        for hertz, pan in zip(triad[:3], (-0.5, 0, 0.5)):
            play(bar * 8, make_tone(hertz, 8 * eighth_note_duration, 0.6, SAW[:4], vibrato=0.002), 0.05, pan)
        for step in range(8):
            at = bar * 8 + step
            play(at, make_tone(root * (2 if step % 4 == 3 else 1), eighth_note_duration * 0.9, 4, ROUND), 0.26)
            for half in (0, 1):
                play(
                    at + half / 2,
                    make_tone(triad[(2 * step + half) % 4] * 2, eighth_note_duration, 16, SQUARE[:5]),
                    0.05,
                    0.6 - 1.2 * half,
                )
            play(at, make_noise(0.06, 60, 6000, 12000), 0.09 if step % 2 else 0.05, 0.3)
            if step in kicks:
                play(at, make_tone(140, 0.16, 16, glide=0.28), 0.5)
            if step in (2, 6) or (bar % 8 == 7 and step > 4):
                play(at, make_noise(0.18, 22, 900, 5000) + make_tone(190, 0.18, 35) * 0.5, 0.3)
    notes = tune.replace("|", " ").split()
    assert len(notes) == 8 * len(chords)
    for at, note in enumerate(notes):
        if note not in "-.":
            length = next((n for n in range(1, len(notes) - at) if notes[at + n] != "-"), len(notes) - at)
            lead = make_tone(get_frequency(note), length * eighth_note_duration * 0.96, 1.5, SAW, vibrato=0.005)
            for delay, level, pan in ((0, 0.17, 0), (1.5, 0.045, -0.7), (3, 0.02, 0.7)):
                play(at + delay, lead, level, pan)
    save_sound(name, out, 0.6)


CALL = "D5 - - A4 D5 E5 F#5 - | E5 - - C#5 A4 - - . | B4 - - F#4 B4 C#5 D5 - | D5 - B4 - G4 - - . |"
THEME = (
    CALL + "D5 - - A4 D5 E5 F#5 - | A5 - - F#5 E5 - C#5 - | D5 - B4 - G5 - F#5 - | E5 - - - - - . . |"
    + CALL + "F#5 - - D5 F#5 G5 A5 - | A5 - E5 - C#5 - E5 - | G5 - F#5 - E5 - B4 C#5 | D5 - - - - - . . |"
    "B5 - - - A5 - G5 - | A5 - - - E5 - - - | F#5 - - - E5 - C#5 - | D5 - - - F#5 - - - |"
    "G5 - - - F#5 - E5 - | B4 - D5 - G5 - B5 - | A5 - - - - - G5 - | E5 - - - C#5 - A4 - |"
)
TEMPEST = (
    "E5 - . E5 G5 - F#5 E5 | B4 - - - . B4 D5 D#5 | E5 - . E5 G5 - E5 C5 | F#5 - - - D#5 - B4 - |"
    "E5 - . E5 G5 - A5 B5 | C6 - B5 - G5 - E5 - | A5 - E5 - C5 - E5 A5 | B5 - - - F#5 - D#5 - |"
    "C5 - - E5 - - A5 - | G5 - - E5 - - B4 - | C5 - - E5 - - G5 - | F#5 - - D5 - - A5 - |"
    "C6 - - A5 - - E5 - | B5 - - G5 - - E5 - | G5 - E5 G5 C6 - G5 - | F#5 - D#5 F#5 B5 - - - |"
)

if __name__ == "__main__":
    save_sound("shot", make_tone(900, 0.08, 35, SQUARE[:5], glide=0.35) + make_noise(0.08, 60, 1500, 5000) * 0.4)
    save_sound("hit", make_noise(0.05, 70, 1500, 4000) + make_tone(1400, 0.05, 80) * 0.4)
    save_sound("boom", make_noise(0.6, 7, 50, 700) + make_tone(110, 0.6, 10, glide=0.35) * 0.6)
    save_sound("blast", make_noise(1.6, 2.8, 30, 380) + make_noise(1.6, 12, 300, 2500) * 0.5 + make_tone(80, 1.6, 3.5, glide=0.35) * 0.6)
    save_sound("hurt", make_tone(420, 0.45, 5, SAW, glide=0.25, vibrato=0.06))
    save_sound("alarm", mix_waves(*((n * 0.6, make_tone(330, 0.5, 1, SAW[:6], glide=1.5)) for n in range(4))))
    save_sound("coin", make_arpeggio("A5 D6", 0.055))
    save_sound("prize", make_arpeggio("D5 F#5 A5 D6 F#6", 0.06))
    save_sound("move", make_tone(get_frequency("A5"), 0.06, 40, ROUND))
    save_sound("choose", make_arpeggio("D5 A5", 0.07))
    write_song("theme", 140, "D A Bm G D A G A D A Bm G D A Em D G A F#m Bm Em G A A".split(), THEME, (0, 4, 5))
    write_song("tempest", 164, "Em Em C B Em C Am B Am Em C D Am Em C B".split(), TEMPEST, (0, 3, 4, 7))
