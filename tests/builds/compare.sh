#!/usr/bin/env bash
# compare.sh [PRESET...] plays the examples and the games' replays in each preset's build, which must end with the
# release build's state hash and picture. A build with a sanitizer runs the tests too.
set -euo pipefail
cd "$(dirname "$0")/../.."
presets=("$@")
((${#presets[@]})) || presets=(debug sanitize races arm)
programs=(plane mushrooms actor boundaries boxes flyer canvas_tour bunnymark effects lights skyraid forager)
declare -A replays=([skyraid]=examples/skyraid/victory.replay [forager]=examples/forager/walkthrough.replay)

play() {
  local build=build/$1 name emulator=()
  [[ $1 != arm ]] || emulator=(qemu-aarch64 -L "${XDG_CACHE_HOME:-$HOME/.cache}/lutin/arm/root")
  cmake --preset "$1" --log-level=WARNING -DLUTIN_TESTS="$2" >/dev/null
  cmake --build --preset "$1" --target "${programs[@]}"
  mkdir -p "$build/played"
  for name in "${programs[@]}"; do
    "${emulator[@]}" "$build/bin/$name" --headless --fps 0.5 --replay "${replays[$name]:-tests/builds/wandering.replay}" \
      --report "$build/played/$name.json" --screenshot "$build/played/$name.png"
  done
}

play release ON
for preset in "${presets[@]}"; do
  case $preset in
    sanitize | races)
      play "$preset" ON
      cmake --build --preset "$preset"
      ctest --preset "$preset" --parallel "$(getconf _NPROCESSORS_ONLN)"
      ;;
    *) play "$preset" OFF ;;
  esac
  diff -r build/release/played "build/$preset/played"
  echo "$preset: ${#programs[@]} programs end as they do in the release build"
done
