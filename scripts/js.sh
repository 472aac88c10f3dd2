# shellcheck shell=bash disable=SC2154
# The npm package and the browser demo.

js=$root/bindings/js
generator=$root/bindings/generator

# Runs one of the package's development tools in its directory.
js_tool() { (cd "$js" && PATH=$js/node_modules/.bin:$PATH "$@"); }

js_setup() {
    install_packages ninja-build libhwy-dev clang-22 lld-22 wasi-libc libc++-22-dev-wasm32 \
        libc++abi-22-dev-wasm32 libclang-rt-22-dev-wasm32 binaryen
    if [[ ! $js/node_modules/.package-lock.json -nt $js/package-lock.json ]]; then
        js_tool npm ci --no-audit --no-fund >&2
    fi
    node "$generator/javascript/main.ts" bindings/api.json "$js/src/generated" \
        "$(command -v clang-22 || echo clang)" include
}

js_build() {
    js_setup
    [[ -f build/wasm/build.ninja ]] ||
        cmake -S . -B build/wasm -G Ninja --toolchain cmake/wasm32-wasi.cmake --log-level=WARNING \
            -DCMAKE_BUILD_TYPE=MinSizeRel -DURTO_BUILD_WASM=ON -DURTO_UNITY_BUILD=ON \
            -DURTO_BUILD_ASSETS=OFF -DURTO_BUILD_CLI=OFF -DURTO_INSTALL=OFF >&2
    build wasm
    rm -rf "$js/dist"
    js_tool rolldown src/urto.ts --file dist/urto.js --minify --log-level warn >/dev/null
    js_tool tsc -p tsconfig.types.json
    rm "$js"/dist/{memory,options,generated/calls,generated/layout,capture/{aabb,current_path,measure,path_aabb,recording}}.d.ts
    cp build/wasm/bin/urto{,-small}.wasm LICENSE "$js/dist/"
}

js_build_demo() { js_tool vite build "$root/apps/web" --outDir "$root/build/web" --log-level warn; }

js_package() {
    js_build
    mkdir -p dist
    js_tool npm pack --silent --pack-destination "$root/dist"
}

js_test() {
    install_packages chromium fonts-dejavu-core
    local tarball other_browsers=()
    if [[ ${1:-} == all ]]; then
        install_packages firefox-esr libwebkit2gtk-4.1-0 xvfb xauth
        other_browsers=(firefox webkit)
    fi
    node --test --test-reporter=spec "$generator"/test/*.test.ts
    tarball=$root/dist/$(js_package)
    js_build_demo
    # Atlas frames are compared with the native loader's.
    cpp_check_versions
    install_development_packages
    build dev urto_cli
    # The tests run as a user's project would: outside the checkout, on the packed tarball.
    (
        project=$(mktemp -d)
        trap 'rm -rf "$project"' EXIT
        cp -r "$js/test" "$project/"
        cd "$project" || exit
        echo '{ "private": true, "type": "module" }' >package.json
        npm install --offline --no-audit --no-fund --silent "$tarball"
        export URTO_ROOT=$root
        node --test --test-concurrency="$cores" --test-reporter=spec test/*.test.js
        for URTO_BROWSER in "${other_browsers[@]}"; do
            export URTO_BROWSER
            echo "In $URTO_BROWSER:"
            node --test --test-concurrency=1 --test-reporter=spec test/capture_*.test.js \
                test/debug_draw.test.js
            node --test-reporter=spec --test-name-pattern='native hash' test/package.test.js
        done
    )
}

js_format() {
    node "$generator/main.ts" include bindings/api.json
    js_setup
    js_tool biome check --config-path "$root" --write . "$generator" \
        "$root/apps/web"
}

js_lint() {
    node "$generator/main.ts" --check include bindings/api.json
    js_setup
    js_tool biome ci --colors=off --config-path "$root" --error-on-warnings . "$generator" \
        "$root/apps/web"
    js_tool tsc
    js_tool tsc -p tsconfig.node.json
}

js_bench() {
    install_packages chromium
    js_build
    install_development_packages
    build dev urto_native_frame
    js_tool rolldown bench/page.ts --file build/bench_page.js --external urto --log-level warn >/dev/null
    (cd "$caller_dir" && URTO_ROOT=$root node "$js/bench/main.ts" /build/bench_page.js \
        "$root/build/dev/bin/urto_native_frame" "$@")
}

js_demo() {
    js_build
    js_build_demo
    js_tool vite preview "$root/apps/web" --outDir "$root/build/web" --host localhost "$@"
}
