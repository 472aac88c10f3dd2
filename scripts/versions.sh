# shellcheck shell=bash
# The minimum versions of the tools that Debian 12 is too old to supply.

# require_version NAME COMMAND MINIMUM exits unless `COMMAND --version` reports at least MINIMUM.
require_version() {
    local output
    if ! output=$("$2" --version 2>/dev/null) || [[ ! $output =~ [0-9]+(\.[0-9]+)+ ]]; then
        echo "dev: $1 $3 or later is required, but '$2' is not installed or does not run" >&2
        exit 1
    fi
    if ! printf '%s\n' "$3" "${BASH_REMATCH[0]}" | sort --check=quiet --version-sort; then
        echo "dev: $1 is too old: $(command -v "$2") is version ${BASH_REMATCH[0]}," \
            "and $3 or later is required" >&2
        exit 1
    fi
}

cpp_check_versions() {
    export CC=${CC:-gcc} CXX=${CXX:-g++}
    if [[ $("$CXX" --version 2>/dev/null) == *clang* ]]; then
        require_version Clang "$CXX" 22
    else
        require_version GCC "$CXX" 16
    fi
    require_version CMake cmake 4.4
}

js_check_versions() {
    require_version CMake cmake 4.4
    require_version Node.js node 26
}

python_check_versions() {
    cpp_check_versions
    require_version Python python3 3.15
}
