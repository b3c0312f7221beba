#!/usr/bin/env bash
# new_user.sh BUILD SOURCE does what a newcomer does: installs Lutin, makes a game, tests it, packs it and plays the pack.
set -euo pipefail
build=$1 source=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "new_user.sh: line $LINENO failed" >&2' ERR
cd "$work"
# refuses TEXT COMMAND... passes if the command fails and says so.
refuses() { ! "${@:2}" >refusal.txt 2>&1 && grep -q -- "$1" refusal.txt; }

cmake --install "$build" --prefix "$work/first" >/dev/null
mv first moved
lutin=$work/moved/bin/lutin

# A new game builds and passes its test, and nothing is overwritten.
"$lutin" new 'Моя "Quest" 2'
mv 'Моя "Quest" 2' 'Моя игра'
cmake -S 'Моя игра' -B built
cmake --build built
ctest --test-dir built --output-on-failure --no-tests=error
[[ $(built/Quest-2 --version) == 'Моя "Quest" 2 (Lutin '* ]]
mkdir taken && echo mine >taken/main.cpp
refuses 'main.cpp is already there' "$lutin" new taken
[[ $(ls -A taken) == main.cpp && $(<taken/main.cpp) == mine ]]

# Its pack runs from anywhere, with its assets and licences and without the developer's flags.
refuses 'no CMakeLists.txt' "$lutin" pack taken
mv 'Моя игра'/{assets,data} && sed -i 's/ASSETS assets/ASSETS data/' 'Моя игра/CMakeLists.txt'
sed -i 's/if (tick.input.pressed(Key::escape))/app.saves.set("tick", tick.number); if (tick.number == 3)/' 'Моя игра/main.cpp'
"$lutin" pack 'Моя игра'
mkdir 'Папка игрока' && (cd 'Папка игрока' && cmake -E tar xf ../Quest-2-linux-*.zip)
rm -r 'Моя игра' built
game='Папка игрока/Quest-2'
SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$work/saves "$game/Quest-2"
compgen -G "$work/saves/lutin/games/Quest-2-????????????????/save.json" >/dev/null
refuses --headless "$game/Quest-2" --headless
[[ $(ldd "$game/Quest-2" | grep libSDL2) == *"$game/lib/"* ]]
[[ -d $game/data && -f $game/licenses/lutin.txt && -f $game/lib/spare/libfreetype.so.6 ]]
[[ $(objdump -p "$game/Quest-2") != *GLIBCXX* ]] # A player's C++ library may be older than the compiler's.

# pkg-config is enough too.
cat >badge.cpp <<'END'
#include <lutin/canvas.hpp>
int main() {
  lutin::Canvas canvas(9, 9);
  canvas.fill_text("A", 0, 9);
  canvas.save_png("badge.png");
}
END
read -ra flags <<<"$(PKG_CONFIG_PATH=$(dirname "$(find moved -name lutin.pc)") pkg-config --cflags --libs lutin)"
c++ badge.cpp "${flags[@]}" -o badge
./badge
[[ -s badge.png ]]

# As a subproject, Lutin adds only its library, and leaves the settings alone.
mkdir parent && cat >parent/CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(parent LANGUAGES CXX)
add_subdirectory([[$source]] lutin)
lutin_game(badge SOURCES ../badge.cpp)
if(CMAKE_BUILD_TYPE OR CMAKE_CXX_STANDARD OR TARGET lutin-command OR TARGET base_tests OR TARGET gallery OR CPACK_GENERATOR)
  message(FATAL_ERROR "Lutin changed its parent")
endif()
END
cmake -S parent -B parent/build >/dev/null
cmake --install parent/build --prefix "$work/nothing"
[[ ! -e nothing ]]
