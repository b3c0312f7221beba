#!/usr/bin/env bash
# programs_test.sh BIN runs the executables in BIN end to end: from another working directory, and in an X11 window with
# synthesized key events.
set -euo pipefail
bin_directory=$1
temp_directory=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$temp_directory"' EXIT
cd "$temp_directory"
export XDG_DATA_HOME=$temp_directory/data SDL_AUDIODRIVER=dummy
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

fail() { echo "FAIL: $*" >&2 && exit 1; }
expect_match() { grep -Eq -- "$1" "$2" || fail "no '$1' in $2: $(cat "$2")"; }
wait_until() {
  for _ in $(seq 600); do "$@" >/dev/null 2>&1 && return || sleep 0.05; done
  fail "timed out waiting for: $*"
}

# The first program of the README.
printf 'lutin-replay 1\n0 press ArrowRight\n30 release ArrowRight\n' >right.replay
"$bin_directory/walk" --headless --ticks 31 --screenshot still.png
"$bin_directory/walk" --headless --replay right.replay --screenshot moved.png
! cmp -s still.png moved.png || fail "the hero did not move"

# Installed under a non-ASCII path, and started from another directory.
mkdir -p "Папка/bin" "Папка/share/mushrooms"
cp "$bin_directory/mushrooms" "$bin_directory/plane" Папка/bin/
cp -rL "$bin_directory/assets" Папка/share/mushrooms/
Папка/bin/mushrooms --headless --ticks 400 --fps 1 --set autoplay=true --set goal=1 --saves Папка/сейвы --report end.json
expect_match '"finished": true' end.json
expect_match best_time Папка/сейвы/save.json

# If its assets are missing, a game reports each of them.
Папка/bin/plane --headless --ticks 1 2>errors && fail "ran without its assets"
for name in sky.jpg far.png near.png plane.png flame.png; do expect_match "plane/$name" errors; done

# A video has the duration of the run, and an audio stream.
printf 'lutin-replay 1\n0 press Enter\n1 press Space\n120 end\n' >flight.replay
"$bin_directory/skyraid" --headless --replay flight.replay --fps 15 --video './-a: b.mp4'
ffprobe -v error -show_entries stream=codec_type,duration -of csv './-a: b.mp4' >streams
expect_match 'video,2\.00' streams
expect_match 'audio,2\.0' streams
ffmpeg -nostdin -i './-a: b.mp4' -vn -af volumedetect -f null - 2>volume
expect_match 'mean_volume: -[123][0-9]\.' volume
PATH=/nowhere "$bin_directory/walk" --headless --ticks 1 --video walk.mp4 2>errors && fail "made a video without ffmpeg"
expect_match 'needs ffmpeg' errors

"$bin_directory/own_loop" --headless --replay right.replay --report own.json
expect_match '"hero.x": 315' own.json
"$bin_directory/physics" --headless --ticks 200 --fps 1 --report physics.json
expect_match '"top.y": [34]' physics.json

"$bin_directory/plane" 2>errors && fail "ran without a display"
expect_match --headless errors

Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1024x768x24 3>display 2>/dev/null &
wait_until grep -q . display
export DISPLAY=:$(cat display)
"$bin_directory/mushrooms" --record played.replay --report played.json &
game_pid=$!
wait_until grep -q hash played.replay
xdotool search --sync --name Mushrooms windowfocus --sync keydown Left
wait_until grep -q 'press ArrowLeft' played.replay
xdotool keyup Left key Escape
wait $game_pid
expect_match '"hero.x": ([0-9]{2}|1[0-9]{2}|2[0-3][0-9]|24[02])\.' played.json
"$bin_directory/mushrooms" --headless --replay played.replay --report again.json
expect_match "$(grep -o '"state_hash.*' played.json | tr '{}' ..)" again.json

# Input that Dear ImGui's window captures does not reach the game.
"$bin_directory/imgui" --record gui.replay --report gui.json &
game_pid=$!
wait_until grep -q hash gui.replay
window=$(xdotool search --sync --name ImGui)
xdotool windowfocus --sync "$window" mousemove --window "$window" 230 100 click 1 key End type '!'
xdotool mousemove --window "$window" 600 300 click 1
wait_until grep -q 'release MouseLeft' gui.replay
xdotool key Escape
wait $game_pid
expect_match '"spout.x": 600.*fountain!"' gui.json
[[ $(grep -Ec 'press|text' gui.replay) == 2 ]] || fail "the recording has the tool's input: $(cat gui.replay)"

# Under LeakSanitizer the driver is preloaded. Otherwise its tables are reported as leaks when SDL unloads it.
[[ -z ${LSAN_OPTIONS:-} ]] || export LD_PRELOAD="$(echo /usr/lib/*/dri/swrast_dri.so)"
"$bin_directory/embed" embed.png

# In a window, --renderer gl falls back to OpenGL ES, and automatic selection never picks a software GL driver.
export LIBGL_ALWAYS_SOFTWARE=1 __GLX_VENDOR_LIBRARY_NAME=mesa
"$bin_directory/walk" --ticks 3 --report auto.json
expect_match '"renderer": "cpu"' auto.json
"$bin_directory/walk" --ticks 3 --renderer gl --report gl.json
expect_match '"renderer": "gl"' gl.json
export MESA_GL_VERSION_OVERRIDE=2.1
"$bin_directory/walk" --ticks 3 --renderer gl --report es.json
expect_match '"renderer": "gl"' es.json
MESA_GLES_VERSION_OVERRIDE=2.0 "$bin_directory/walk" --ticks 3 --renderer gl 2>errors && fail "ran on OpenGL 2"
expect_match '--renderer cpu' errors
