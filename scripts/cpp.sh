# shellcheck shell=bash disable=SC2154
# The C++ library, the C API, the command and the desktop demo.

source scripts/platforms.sh

install_library_packages() {
    install_packages ninja-build git pkg-config libhwy-dev libstb-dev nlohmann-json3-dev \
        libpugixml-dev zlib1g-dev libzstd-dev libutfcpp-dev libb64-dev libcli11-dev
    enable_ccache
}

install_development_packages() {
    install_library_packages
    install_packages libgtest-dev libgmock-dev libsdl2-dev libimgui-dev libgl1 libegl1 \
        libgl1-mesa-dri clang-22 libclang-rt-22-dev python3
}

cpp_run() {
    install_library_packages
    if (($# > 0)); then
        build release urto_cli
        as_caller build/release/bin/urto "$@"
    else
        build release example_two_sprites
        build/release/bin/example_two_sprites
    fi
}

cpp_demo() {
    install_development_packages
    build dev urto_demo
    as_caller build/dev/bin/urto_demo "$@"
}

run_tests() {
    ctest --test-dir "build/$1" -j "$cores" --output-on-failure --no-tests=error "${@:2}"
}

cpp_test() {
    install_development_packages
    local preset skip=(--label-exclude slow)
    [[ ${1:-} != all ]] || skip=()
    for preset in dev sanitize; do
        build "$preset"
        run_tests "$preset" "${skip[@]}"
    done
    cpp_package
    tests/package/use_archive.sh build/package/archive/*.tar.gz
    [[ ${1:-} != all ]] || test_platforms
}

# Only the benchmark against parry and Rapier is written in Rust.
run_cargo() {
    (cd bench/polygons/peer && CARGO_TARGET_DIR=$root/build/cargo cargo "$@" >&2)
}

cpp_format() {
    install_packages clang-format-22
    project_files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-22 -i
    ! command -v cargo >/dev/null || run_cargo fmt
}

# A unity build hides a missing include, so each file of the libraries is also parsed alone.
check_files_compile_alone() {
    local clang=(clang++-22 "$(get_gcc_option)" -std=c++23 -fno-exceptions -w -Iinclude -Isrc -Ibindings
        -isystem /usr/include/stb '-DURTO_VERSION=""' -DHWY_COMPILE_ONLY_STATIC -DHWY_BROKEN_EMU128=0)
    # Parsing the standard library again for each file would triple the time.
    mkdir -p build/lint
    printf '#include <%s>\n' algorithm cmath expected filesystem functional memory string variant |
        "${clang[@]}" -x c++-header - -o build/lint/standard.pch
    project_files 'include/*.hpp' 'src/*.[ch]pp' 'bindings/c/*.[ch]pp' |
        xargs -0 -n 8 -P "$cores" "${clang[@]}" -include-pch build/lint/standard.pch -fsyntax-only -x c++
}

cpp_lint() {
    install_development_packages
    install_packages clang-format-22 clang-tidy-22 shellcheck
    project_files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
    project_files dev .ci/run '*.sh' | xargs -0 shellcheck -x
    if command -v cargo >/dev/null; then
        run_cargo fmt --check
        run_cargo clippy --quiet --locked -- -D warnings
    fi
    python3 tools/check_layers.py
    check_files_compile_alone
    cmake --preset lint --log-level=WARNING >/dev/null
    run-clang-tidy-22 -p build/lint -quiet -j "$cores" -config-file .clang-tidy "$@"
}

cpp_bench() {
    install_development_packages
    install_packages python3-pygame
    python_tools
    build dev urto_bench
    local peer=
    if command -v cargo >/dev/null; then
        RUSTFLAGS="-C target-cpu=native" run_cargo build --release --locked
        peer=$root/build/cargo/release/liburto_bench_peer.so
    else
        echo "cargo is not on the path, so parry and Rapier are not timed" >&2
    fi
    URTO_BENCH_PEER=$peer URTO_BENCH_PYTHON=$root/build/venv/bin/python as_caller build/dev/bin/urto_bench "$@"
}

cpp_package() {
    install_library_packages
    build package
    cpack --config build/package/CPackConfig.cmake -B build/package/archive >&2
    mkdir -p dist
    cp build/package/archive/*.tar.gz dist/
}
