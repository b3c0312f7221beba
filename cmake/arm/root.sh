#!/usr/bin/env bash
# root.sh PACKAGE... unpacks Debian's arm64 packages, and all that they need, where toolchain.cmake looks. It installs
# nothing, so it needs no root.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lutin/arm
mkdir -p "$cache" && cd "$cache"
[[ -f packages && $(<packages) == "$*" ]] && exit

rm -rf root apt
mkdir -p root/usr/lib apt/{lists,cache/archives}/partial
ln -s usr/lib root/lib
touch apt/status
apt=(apt-get -qq -o APT::Sandbox::User="$(id -un)" -o APT::Architecture=arm64 -o APT::Architectures=arm64
  -o Dir::State::Lists="$PWD/apt/lists" -o Dir::State::status="$PWD/apt/status" -o Dir::Cache="$PWD/apt/cache")
"${apt[@]}" update
"${apt[@]}" install --yes --download-only --no-install-recommends "$@"
for package in apt/cache/archives/*.deb; do dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C root; done
rm -rf apt
# A link to an absolute path would lead out of this root.
find root -lname '/*' -exec sh -c 'for link; do ln -sfnr "root$(readlink "$link")" "$link"; done' - {} +
echo "$*" >packages
