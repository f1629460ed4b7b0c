# shellcheck shell=bash disable=SC2154 # `dev` sets $cache, $root and $version.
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
    name=longway-$version-$target
    folder=$cache/archive/$name
    need_game_packages
    build_site
    need_chromium
    LONGWAY_SITE=$root/web/dist npm --prefix web run test:size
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

# Installs the commands from a git URL and from packages, as users would, and plays a level with each in an empty folder.
test_install() {
    local work name route options=(--locked --debug --no-default-features) patches=()
    work=$(mktemp -d)
    # A cache of its own keeps these copies of the game from replacing the one that is being worked on.
    export CARGO_TARGET_DIR=$cache/target-install
    cargo install "${options[@]}" --root "$work/git" --git "file://$root"

    cargo package --locked --workspace --no-verify
    for name in longway longway_field longway_planner; do
        mkdir "$work/$name"
        tar --extract --strip-components=1 --directory "$work/$name" --file "$CARGO_TARGET_DIR/package/$name-$version.crate"
    done
    for name in longway_field longway_planner; do
        patches+=(--config "patch.crates-io.$name.path='$work/$name'")
    done
    cargo install --debug --no-default-features --root "$work/packages" --path "$work/longway" "${patches[@]}"
    rm -rf "$work"/longway*

    for route in git packages; do
        (cd "$work/$route" && bin/longway daily --date 2027-01-01 --output daily.ron && bin/longway check daily.ron)
    done
    rm -rf "$work"
}
