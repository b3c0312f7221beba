"""Makes forager's sounds and music."""

from synth import Loop, get_frequency, mix_waves, make_noise, save_sound, make_tone


def make_bell_note(pitch, seconds):
    return make_tone(pitch, seconds + 0.6, (1, 0.1, 0, 0.35), decay=5, release=0.2)


def make_flute_note(pitch, seconds):
    return make_tone(pitch, seconds + 0.04, (1, 0.25, 0.14, 0.03), decay=0.8, vibrato=0.006, attack=0.025, release=0.08)


def make_harp_note(pitch, seconds):
    return make_tone(pitch, seconds + 0.4, (1, 0.5, 0.3, 0.2, 0.1), decay=6, release=0.1)


def make_bass_note(pitch, seconds):
    return make_tone(pitch, seconds, (1, 0.5, 0.15), decay=2.2, attack=0.008, release=0.06)


def make_arpeggio(notes, gap):
    return mix_waves(*((n * gap, make_bell_note(get_frequency(note), 0)) for n, note in enumerate(notes.split())))


SOUNDS = {
    "jump": (make_tone(260, 0.15, (1, 0, 0.25), decay=9, to=620), 0.35),
    "land": (mix_waves((0, make_noise(0.08, 45, 100, 900)), (0, make_tone(120, 0.08, decay=25, to=70))), 0.25),
    "pick": (make_arpeggio("A5 E6", 0.05), 0.35),
    "stomp": (mix_waves((0, make_tone(420, 0.18, (1, 0.4), decay=12, to=90)), (0, 0.4 * make_noise(0.1, 30, 300, 2500))), 0.55),
    "spring": (make_tone(130, 0.4, (1, 0.5, 0.3), decay=5, to=700, vibrato=0.12), 0.5),
    "hurt": (mix_waves((0, make_tone(560, 0.5, (1, 0, 0.33, 0, 0.2), decay=4, to=90)), (0, 0.5 * make_noise(0.3, 14, 200, 3000))), 0.5),
    "lantern": (make_arpeggio("D5 A5 D6", 0.09), 0.45),
    "home": (make_arpeggio("G4 B4 D5 G5 B5 D6 G6", 0.1), 0.55),
    "tick": (make_tone(880, 0.05, (1, 0.2), decay=50), 0.2),
}

# Each chord is its bass note, and then three for the harp.
CHORDS = {
    "G": "G2 G3 B3 D4", "C": "C3 G3 C4 E4", "D": "D3 A3 D4 F#4", "Em": "E2 G3 B3 E4", "Am": "A2 A3 C4 E4",
    "F": "F2 A3 C4 F4", "Dm": "D3 A3 D4 F4", "E": "E2 G#3 B3 E4", "Bm": "B2 F#3 B3 D4",
}


def write_song(name, step_seconds, chords, melody, lead, drums):
    """Writes a song in 6/8 time. `chords` has one chord per bar."""
    bars = [CHORDS[chord].split() for chord in chords.split()]
    loop = Loop(6 * len(bars), step_seconds)
    loop.add_score(melody, lead, 0.5, 0.15)
    loop.add_score(" ".join(f"{a} {b} {c} {b} {c} {b}" for _, a, b, c in bars), make_harp_note, 0.3, -0.4)
    loop.apply_echo(3, 0.25)
    loop.add_score(" ".join(f"{root} - - {root} - ." for root, *_ in bars), make_bass_note, 0.45)
    for step in range(6 * len(bars)):
        loop.add_wave(step, make_noise(0.07, 55, 5000, 11000), drums * (0.07 if step % 3 == 0 else 0.03), 0.4)
        if step % 6 == 3:
            loop.add_wave(step, make_tone(620, 0.07, (1, 0, 0.4), decay=45), drums * 0.14, -0.2)
    save_sound(f"forager/{name}.ogg", loop.samples, 0.55)


for sound, (samples, peak) in SOUNDS.items():
    save_sound(f"forager/{sound}.wav", samples, peak)

write_song("day", 0.19, "G C G D G C D G  Em C G D C G D D  G C G D G C D G", """
    D5 - G5 G5 A5 B5 | C6 - G5 E5 - G5 | B5 - A5 G5 - D5 | F#5 G5 A5 - - . |
    D5 - G5 G5 A5 B5 | E6 - D6 C6 - B5 | A5 B5 A5 D5 - F#5 | G5 - - - - . |
    B5 - B5 G5 - E5 | G5 - E5 C5 - . | D5 G5 B5 D6 - B5 | A5 - - - . A5 |
    C6 - B5 A5 - G5 | B5 - A5 G5 - D5 | E5 F#5 G5 A5 - B5 | A5 - - . . . |
    D5 - G5 G5 A5 B5 | C6 - G5 E5 - G5 | B5 - D6 B5 - G5 | A5 F#5 D5 - - . |
    B4 D5 G5 B5 - D6 | E6 - C6 G5 - E5 | D5 - C6 B5 - A5 | G5 - - - . .""", make_flute_note, 1)
write_song("night", 0.25, "Am F C G Am F E E  F G C Am Dm Am E Am", """
    E5 - - A5 - B5 | C6 - - A5 - . | G5 - E5 C5 - E5 | D5 - - - . . |
    E5 - - A5 - B5 | C6 - D6 C6 - A5 | B5 - - G#5 - - | E5 - - . . . |
    A5 - C6 F6 - E6 | D6 - - B5 - G5 | E6 - D6 C6 - G5 | A5 - - - . . |
    F5 - A5 D6 - C6 | C6 - A5 E5 - . | G#5 - B5 D6 - B5 | A5 - - - . .""", make_bell_note, 0.4)
