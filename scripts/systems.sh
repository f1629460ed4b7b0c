# shellcheck shell=bash disable=SC2154 # `dev` sets $cache.
# The native game for other people: checking it for other systems, and packing it for this one.

# Some libraries compile C as they are built, which needs the other system's headers. Checking types links
# nothing, so `true` stands in for the compiler and the archiver.
check_other_systems() {
    local target
    need_rust_component clippy clippy
    for target in x86_64-pc-windows-gnu aarch64-apple-darwin; do
        [[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target
        env "CC_${target//-/_}=true" "AR_${target//-/_}=true" \
            cargo clippy --locked --target $target -- --deny warnings
    done
}

# The archive holds the site too, so that a game that its owner hosts can be joined from a browser.
build_release() {
    local target name folder archive
    target=$(rustc --print host-tuple)
    name=longway-$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)-$target
    folder=$cache/archive/$name
    need_game_packages
    build_site
    anonymous_cargo "$cache/target-release" --codegen=strip=symbols build --release --bin longway

    rm -rf "$folder"
    mkdir -p "$folder" dist
    cp -R README.md CHANGELOG.md docs levels "$folder"
    cp -R web/dist "$folder/site"
    (cd web && node build/notices.js "$target") >"$folder/notices.txt"
    if [[ $target == *windows* ]]; then
        cp "$cache/target-release/release/longway.exe" "$folder"
    else
        cp "$cache/target-release/release/longway" "$folder"
    fi
    archive=dist/$name.tar.gz
    # The archive does not say who made it.
    tar --create --gzip --owner=0 --group=0 --numeric-owner --directory "$cache/archive" "$name" >"$archive"
    say "built $archive: $(($(wc -c <"$archive") / 1000)) kB"
}
