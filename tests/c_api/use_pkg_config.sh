#!/usr/bin/env bash
# Installs the C API, moves it, then builds and runs the docs' C blocks on it.
# Usage, from the project's root: use_pkg_config.sh BUILD_DIRECTORY C_COMPILER
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1/bindings/c" --prefix "$work/first" >/dev/null
cp -r include "$work/first/"
mv "$work/first" "$work/moved"

PKG_CONFIG_PATH=$(dirname "$(find "$work" -name urto.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs urto)
shopt -s nullglob
python3 tests/c_api/gather_snippets.py "$work/docs.c" ./*.md docs/*.md
"$2" -std=c99 -pedantic -Wall -Wextra -Werror "$work/docs.c" "${flags[@]}" -o "$work/docs" \
    -Wl,-rpath,"$(pkg-config --variable=libdir urto)"
"$work/docs"
