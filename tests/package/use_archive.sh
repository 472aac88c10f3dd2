#!/usr/bin/env bash
# Unpacks the archive of `./dev package cpp` outside the checkout, checks that its programs need
# only glibc, and runs an overlap test through the command, the C API and the C++ API.
# Usage, from the project's root: use_archive.sh ARCHIVE
set -euo pipefail

prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
tar -xf "$1" -C "$prefix" --strip-components 1

for binary in "$prefix/bin/urto" "$prefix"/lib*/liburto_c.so; do
    if readelf --dynamic "$binary" | grep NEEDED | grep -vE '\[(lib[cm]\.so|ld-linux)'; then
        echo "$binary needs more than glibc" >&2
        exit 1
    fi
done

"$prefix/bin/urto" check examples/art/ship.png examples/art/rock.png >/dev/null

library_directory=$(dirname "$prefix"/lib*/liburto_c.so)
"${CC:-cc}" -std=c99 -pedantic -Werror -I "$prefix/include" examples/c_api.c -o "$prefix/c_api" \
    -L "$library_directory" -lurto_c "-Wl,-rpath,$library_directory"
"$prefix/c_api" >/dev/null

# No other library is named, so this links only if the dependencies are compiled in.
"${CXX:-c++}" -std=c++23 -I "$prefix/include" examples/two_sprites.cpp -o "$prefix/two_sprites" \
    -L "$library_directory" -lurto_assets -lurto
[[ $("$prefix/two_sprites") == *apart*hit* ]]
echo "The archive needs only glibc, and its command, C API and C++ API run."
