# shellcheck shell=bash disable=SC2154 # `dev` sets $cache and $root.
# Building, serving and testing the site.

wasm=wasm32-unknown-unknown

# web_cargo PROFILE COMMAND ARGUMENTS...
# Runs a cargo command for the browser, with a toolchain that has the target.
web_cargo() {
    local fallback=$cache/rust-wasm path=$PATH
    if [[ ! -d $(rustc --print target-libdir --target $wasm) ]]; then
        if [[ ! -d $fallback/lib/rustlib/$wasm ]] && ! rustup target add $wasm; then
            # Where rustup cannot download, conda-forge has a compiler and a target that match.
            has micromamba || fail "please add Rust's $wasm target, or install micromamba"
            micromamba create --quiet --yes --prefix "$fallback" --channel conda-forge rust=1.96.0 rust-std-$wasm=1.96.0
        fi
        [[ ! -d $fallback/lib/rustlib/$wasm ]] || path=$fallback/bin:$PATH
    fi
    PATH=$path anonymous_cargo "$cache/target-web" --codegen=target-feature=+simd128 \
        "$2" --profile "$1" --target $wasm "${@:3}"
}

# The tool must be the very version of the library in the lock file.
need_wasm_bindgen() {
    local wanted
    wanted=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    PATH=$cache/tools/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $wanted" ]] ||
        cargo install --debug --locked --force --root "$cache/tools" --target-dir "$cache/target-tools" \
            wasm-bindgen-cli --version "$wanted" --bin wasm-bindgen
}

# bind_game PROFILE OPTIONS...
# Writes the built game's bindings to $bindings, a folder that it empties first.
bind_game() {
    need_wasm_bindgen
    need_node_modules
    need_program xz xz-utils
    rm -rf "$bindings"
    wasm-bindgen --target web --no-typescript --remove-producers-section --omit-default-module-path "${@:2}" \
        --out-dir "$bindings" --out-name game "$cache/target-web/$wasm/$1/longway.wasm"
}

# The site to publish, in web/dist.
build_site() {
    local bindings=$cache/bindings
    # The library keeps its own level, for the simulation's sake; this one governs linking the whole.
    web_cargo web rustc --bin longway -- -C opt-level=z
    bind_game web
    # Sorted by name, the copies of each generic function lie side by side, and pack smaller.
    web/node_modules/.bin/wasm-opt --reorder-locals --reorder-functions-by-name --strip-debug \
        --output "$bindings/game.wasm" "$bindings/game_bg.wasm"
    # The page's decoder knows only this kind of check. Code has no alignment, hence `pb=0`.
    xz --check=crc32 --threads=1 --lzma2=preset=9e,dict=16MiB,pb=0,lc=4 <"$bindings/game.wasm" >"$bindings/game.xz"
    (cd web && node build/site.js "$bindings" dist "${LONGWAY_SITE_ADDRESS:-}")
    say "built web/dist: a first visit is $(($(cat web/dist/index.html web/dist/game/* | wc -c) / 1000)) kB"
}

# The same site for the tests, with none of the minutes that go into making it small.
build_test_site() {
    local bindings=$cache/test-bindings
    web_cargo web-test build --bin longway
    bind_game web-test --remove-name-section
    xz --check=crc32 --threads=1 -0 <"$bindings/game_bg.wasm" >"$bindings/game.xz"
    (cd web && node build/site.js "$bindings" "$cache/test-site")
}

serve_site() {
    build_site
    cargo build --locked --release --no-default-features
    say "play at the address below, and stop with Ctrl-C"
    exec "$CARGO_TARGET_DIR/release/longway" serve --listen "127.0.0.1:$1" --site web/dist
}

test_web() {
    need_chromium
    build_test_site
    test_site "$cache/test-site" test
}

# The site as it is published passes the same tests, and is small enough.
test_published_site() {
    need_chromium
    build_site
    test_site "$root/web/dist" test:size
    test_site "$root/web/dist" test
}

bench_site() {
    need_chromium
    build_site
    cargo build --locked --release --no-default-features
    (cd web && node bench/crowd.js && LONGWAY=$CARGO_TARGET_DIR/release/longway node bench/match.js)
}

test_other_browsers() {
    need_program firefox-esr firefox-esr libgl1-mesa-dri
    need_program WebKitWebDriver webkit2gtk-driver libgl1-mesa-dri
    need_program xclip xclip
    need_geckodriver
    build_site
    test_site "$root/web/dist" test:browsers
}

# test_site FOLDER NPM_SCRIPT
test_site() {
    build_tests
    LONGWAY_SITE=$1 LONGWAY=$(cd "$CARGO_TARGET_DIR/debug" && pwd)/longway npm --prefix web run "$2"
}

# Debian has none.
need_geckodriver() {
    PATH=$PATH:$cache/geckodriver/bin
    has geckodriver && return
    has micromamba || fail "please install geckodriver, or micromamba to fetch it with"
    micromamba create --quiet --yes --prefix "$cache/geckodriver" --channel conda-forge geckodriver
}
