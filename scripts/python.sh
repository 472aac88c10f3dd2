# shellcheck shell=bash disable=SC2154
# The Python package. Its tools live in build/venv, and its native build in build/python.

python_tools() {
    install_library_packages
    if ! cmp -s bindings/python/requirements.txt build/venv/requirements.txt; then
        python3 -m venv --clear build/venv
        build/venv/bin/pip install -q --disable-pip-version-check \
            -r bindings/python/requirements.txt >&2
        cp bindings/python/requirements.txt build/venv/
    fi
}

# Builds a wheel into build/wheel, compiling only what has changed, and installs it in build/venv.
python_build() {
    python_tools
    prepare_standalone_build
    cp build/venv/lib/python*/site-packages/nanobind-*/licenses/LICENSE build/notices/nanobind
    rm -rf build/wheel
    build/venv/bin/python -m build --wheel --no-isolation --outdir build/wheel \
        -C build-dir=build/python -C cmake.define.URTO_WERROR=ON \
        "${standalone_definitions[@]/#/-Ccmake.define.}" \
        -C cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON >&2
    build/venv/bin/pip install -q --disable-pip-version-check --no-deps --force-reinstall \
        build/wheel/*.whl >&2
    cp build/python/bindings/python/_urto.pyi bindings/python/urto/
}

# Tags that wheel with the oldest glibc that it runs on, and writes it to the directory given.
python_repair() {
    PATH=$root/build/venv/bin:$PATH auditwheel repair --wheel-dir "$1" build/wheel/*.whl \
        2>build/wheel/repair.log || { cat build/wheel/repair.log >&2 && false; }
}

python_test() {
    python_build
    python_repair build/wheel/repaired
    local chosen=(-m "not slow")
    [[ ${1:-} != all ]] || chosen=()
    build/venv/bin/pytest -q "${chosen[@]}"
}

python_format() {
    python_tools
    build/venv/bin/ruff check -q --select I,RUF022 --fix
    build/venv/bin/ruff format -q
}

python_lint() {
    python_build
    install_packages clang-tidy-22
    build/venv/bin/ruff format --check
    build/venv/bin/ruff check
    build/venv/bin/mypy
    run-clang-tidy-22 -p build/python -quiet -j "$cores" -config-file .clang-tidy \
        -extra-arg=-Wno-unknown-warning-option -extra-arg=-Wno-ignored-optimization-argument \
        "-extra-arg=$(get_gcc_option)" \
        'bindings/python/CMakeFiles/_urto'
}

python_bench() {
    python_build
    as_caller build/venv/bin/python "$root/bindings/python/bench/main.py" "$@"
}

python_package() {
    python_build
    python_repair dist
}
