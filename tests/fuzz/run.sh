#!/usr/bin/env bash
# run.sh [TARGET] [SECONDS] [DIRECTORY...] fuzzes one target, or "all", for that much CPU time each. The directories add
# their files to the seeds. Corpora and findings are kept in build/fuzz/.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/fuzz
targets=${1:-all}
seconds=${2:-600}
[[ $targets != all ]] || targets=$(basename -s .cpp "$root"/tests/fuzz/targets/*.cpp)

declare -A seeds=(
  [effect]='glsl' [image]='png|jpg|gif|webp|bmp' [map]='tmx|tmj|ldtk' [replay]='replay|txt' [save]='json' [sheet]='json|xml'
)
# A file may request a bitmap of 1 GiB. Failing that allocation keeps runs short, and any other large request is a finding.
export ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64:quarantine_size_mb=16:malloc_context_size=2
export UBSAN_OPTIONS=print_stacktrace=1

[[ -f $build/build.ninja ]] || cmake -S "$root" --preset fuzz
for target in $targets; do
  cmake --build "$build" --target "fuzz-$target"
  corpus=$build/corpus/$target
  if [[ ! -d $corpus ]]; then
    mkdir -p "$corpus"
    find "$root"/{examples,tests/{runtime,game/formats,fuzz/seeds}} "${@:3}" -regextype egrep -type f -size -17k \
      \( -path "*/seeds/$target/*" -o -regex ".*\.(${seeds[$target]:-none})" \) -exec cp --backup=numbered -t "$corpus" {} +
  fi
  # libFuzzer's own limit is of wall time, which means little on a busy machine.
  "$build/bin/fuzz-$target" "$corpus" -max_len=16384 -timeout=300 -malloc_limit_mb=2200 -print_final_stats=1 \
    -artifact_prefix="$build/$target-" &
  trap 'kill $! 2>/dev/null' EXIT
  while used=$(ps -o times= -p $!) && ((used < seconds)); do sleep 1; done
  kill $! 2>/dev/null || true
  wait $! || (($? == 72)) # Its status when interrupted.
  trap - EXIT
done
