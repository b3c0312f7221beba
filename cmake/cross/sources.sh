#!/usr/bin/env bash
# sources.sh FOLDER PACKAGE... unpacks each Debian source package that FOLDER lacks into FOLDER/PACKAGE.
# It asks the system's own apt sources, but keeps their source lists in FOLDER, so it needs no root.
set -euo pipefail
mkdir -p "$1" && cd "$1" && shift
missing=()
for package; do [[ -d $package ]] || missing+=("$package"); done
((${#missing[@]})) || exit 0

mkdir -p apt/{parts,lists/partial,cache}
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/*.{list,sources}; do
  sed -E 's/^deb-src .*//; s/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"apt/parts/${list##*/}"
done
apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/apt/parts"
  -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt/cache")
"${apt[@]}" update
for package in "${missing[@]}"; do
  rm -rf download && mkdir download
  (cd download && "${apt[@]}" source --only-source "$package" >/dev/null)
  mv download/*/ "$package"
done
rm -rf download
