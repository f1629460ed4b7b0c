# shellcheck shell=bash disable=SC2154 # `dev` sets $cache.
# Building, serving and testing the site.

wasm=wasm32-unknown-unknown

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
    PATH=$path cargo "$1" --locked --profile web --target $wasm --target-dir "$cache/target-web" "${@:2}"
}

# The tool must be the very version of the library in the lock file.
need_wasm_bindgen() {
    local version
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    PATH=$cache/tools/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] ||
        cargo install --debug --locked --force --root "$cache/tools" --target-dir "$cache/target-tools" \
            wasm-bindgen-cli --version "$version" --bin wasm-bindgen
}

build_site() {
    local built=$cache/target-web/$wasm/web/longway.wasm name bytes
    need_wasm_bindgen
    need_node_modules
    # The library keeps its own level, for the simulation's sake; this one governs linking the whole.
    web_cargo rustc --bin longway -- -C opt-level=z
    # With its checksum in its name, a cached copy of one version is never paired with another's script.
    name=longway-$(cksum <"$built" | cut -d ' ' -f 1)
    rm -rf web/dist
    cp -R web/site web/dist
    wasm-bindgen --target web --no-typescript --remove-producers-section \
        --out-dir web/dist --out-name "$name" "$built"
    # Sorted by name, the copies of each generic function lie side by side, and gzip 5% smaller.
    web/node_modules/.bin/wasm-opt --reorder-functions-by-name --strip-debug \
        --output "web/dist/${name}_bg.wasm" "web/dist/${name}_bg.wasm"
    bytes=$(($(wc -c <"web/dist/${name}_bg.wasm")))
    sed "s/@GAME@/$name/; s/@BYTES@/$bytes/" web/site/index.html >web/dist/index.html
    say "built web/dist: $(($(cat web/dist/* | wc -c) / 1000)) kB, or $(($(gzip -c web/dist/* | wc -c) / 1000)) kB gzipped"
}

serve_site() {
    build_site
    cargo build --locked --release --no-default-features
    say "play at the address below, and stop with Ctrl-C"
    exec "$CARGO_TARGET_DIR/release/longway" serve --listen "127.0.0.1:$1" --site web/dist
}

test_web() {
    need_chromium
    need_node_modules
    need_game_packages
    need_window_test_packages
    build_site
    cargo build --locked
    LONGWAY=$(cd "$CARGO_TARGET_DIR/debug" && pwd)/longway npm --prefix web test
}
