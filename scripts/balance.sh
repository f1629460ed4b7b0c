# shellcheck shell=bash
# Measuring the campaign with the built-in players.

balance() {
    cargo run --quiet --locked --release --no-default-features -- balance "$@"
}

# Only the orders are kept, since the recording would go stale with the level.
solve_with() {
    local level=$1 folder=$2 best
    shift 2
    best=$(mktemp)
    if balance "$level" --player expert --effort "${EFFORT:-100}" --json --save "$best" "$@" |
        jq -e '.players[0] | .outcome == "won" and .challenge != false' >/dev/null; then
        sed '/^], recording/,$c])' "$best" >"tests/$folder/$(basename "$level" .ron).replay.ron"
    else
        echo "The expert does not win $level with $*, so tests/$folder is left as it was." >&2
    fi
    rm "$best"
}

solve() {
    local level
    need_program jq jq
    (($#)) || set -- levels/*.ron
    for level in "$@"; do
        solve_with "$level" solutions --challenge
        solve_with "$level" hard-solutions --difficulty hard
    done
}

# margins LEVEL OPTIONS...
# Each is rounded down to two places.
margins() {
    balance "$@" --effort "${EFFORT:-10}" --margin --json |
        jq '[.players[] | {(.name): (.margin * 100 + 1e-9 | floor / 100)}] | add'
}

# A table in Markdown, as docs/playing.md has it. The whole campaign's also renews the margins that the editor shows.
curve() {
    local level row kept='{}' levels=("$@")
    need_program jq jq
    (($#)) || levels=(levels/*.ron)
    printf '| Level | Liner | Mazer | Plugger | Hunter | Engineer | Expert | Expert on Hard |\n'
    printf '|---|---|---|---|---|---|---|---|\n'
    for level in "${levels[@]}"; do
        row=$({
            margins "$level"
            margins "$level" --player expert
            margins "$level" --player expert --difficulty hard | jq '{hard: .expert}'
        } | jq -s --arg id "$(basename "$level" .ron)" 'add + {$id}')
        jq -r '[.id, .liner, .mazer, .plugger, .hunter, .engineer, .expert, .hard]
            | "| " + (map(. // "") | join(" | ")) + " |"' <<<"$row"
        kept=$(jq --argjson row "$row" '.[$row.id] = $row.expert' <<<"$kept")
    done
    if (($# == 0)) && [[ -z ${EFFORT:-} ]]; then
        echo "$kept" >assets/margins.json
    fi
}

toolbox() {
    local level name weapons=(gun mortar frost flak catapult tractor pusher laser bash)
    need_program jq jq
    (($#)) || set -- levels/*.ron
    for level in "$@"; do
        printf '%s: everything %s\n  alone:' "$(basename "$level" .ron)" "$(margins "$level" --player expert | jq .expert)"
        for name in "${weapons[@]}"; do
            printf ' %s %s' "$name" "$(margins "$level" --player expert --towers "wall,$name" | jq .expert)"
        done
        printf '\n  without:'
        for name in wall "${weapons[@]}" boost conveyor rifle scatter icicle all-round lance; do
            printf ' %s %s' "$name" "$(margins "$level" --player expert --without "$name" | jq .expert)"
        done
        printf '\n'
    done
}
