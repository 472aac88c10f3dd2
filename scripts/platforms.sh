# shellcheck shell=bash disable=SC2154
# The slow part of `./dev test all`: the core under other compilers, CPUs and systems.

# Installs conda-forge packages into build/conda/NAME, unless that exists.
install_conda_packages() {
    local prefix=$root/build/conda/$1
    [[ ! -d $prefix/conda-meta ]] || return 0
    require_version micromamba micromamba 2
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >&2
}

# test_cross PRESET COMPILER_PACKAGE. Debian's cross compilers predate C++23.
test_cross() {
    install_conda_packages "$1" "$2"
    local PATH=$PATH:$root/build/conda/$1/bin
    configure "$1" -DFETCHCONTENT_SOURCE_DIR_GTEST=/usr/src/googletest
    build "$1"
    WINEDEBUG=-all WINEPREFIX=$root/build/wine run_tests "$1" --label-exclude slow
}

# Debian's Highway is several releases behind the one that CMake fetches elsewhere.
test_latest_highway() {
    install_conda_packages highway 'libhwy>=1.4'
    configure highway "-Dhwy_DIR=$root/build/conda/highway/lib/cmake/hwy"
    build highway
    run_tests highway --label-exclude slow
}

test_platforms() {
    local preset
    for preset in debug clang thread; do
        build "$preset" replay stress_tests
        run_tests "$preset" --tests-regex '^(Determinism.replay|Threads\..*)$'
    done
    test_latest_highway
    install_packages googletest qemu-user wine wine64
    test_cross aarch64 'gxx_linux-aarch64>=15'
    test_cross mingw 'gxx_win-64>=15'
}
