# shellcheck shell=bash disable=SC2154
# What every part of ./dev uses.

# Installs whichever of these Debian packages are missing. Elsewhere it names them, and leaves
# CMake to find or fetch the libraries.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "dev: this step needs your system's equivalent of: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "dev: installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# shellcheck disable=SC2034
cores=$(getconf _NPROCESSORS_ONLN)

# Makes Clang's tools use the standard library of the default g++, as cmake/clang.cmake does.
get_gcc_option() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

# The builds share what they compile alike, which is most of the library.
enable_ccache() {
    install_packages ccache
    command -v ccache >/dev/null || return 0
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root
    export CCACHE_DIR=${CCACHE_DIR:-$root/build/ccache}
}

# configure PRESET [CMAKE ARGS] does so unless it has been done.
configure() {
    [[ ! -f build/$1/build.ninja ]] || return 0
    local standalone_definitions=()
    # `dev` is standalone so that it tests the packages' own objects, which are then compiled once.
    case $1 in dev | package | aarch64 | mingw) prepare_standalone_build ;; esac
    cmake --preset "$@" "${standalone_definitions[@]/#/-D}" -G Ninja --log-level=WARNING >&2
}

# build PRESET [TARGET...], with its output on standard error.
build() {
    local preset=$1
    shift
    configure "$preset"
    cmake --build "build/$preset" ${1:+--target} "$@" >&2
}

# Runs a program from the directory that ./dev was called in, so that relative paths mean the same.
as_caller() { (cd "$caller_dir" && "$root/$1" "${@:2}"); }

# The project's files that match the patterns, separated by NUL.
project_files() { git ls-files -z --cached --others --exclude-standard --deduplicate -- "$@"; }
