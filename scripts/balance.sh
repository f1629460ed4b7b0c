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

# The expert's margin on each level with all its towers, with walls and each weapon alone, and without each tower and second form.
toolbox() {
    local level name everything names
    need_program jq jq
    (($#)) || set -- levels/*.ron
    for level in "$@"; do
        everything=$(margins "$level" --player expert | jq .expert)
        printf '%s: everything %s\n  alone:' "$(basename "$level" .ron)" "$everything"
        for name in $(offered "$level" gun mortar frost flak catapult tractor pusher laser bash); do
            printf ' %s %s' "$name" "$(margins "$level" --player expert --towers "wall,$name" | jq .expert)"
        done
        printf '\n  without:'
        names=$(offered "$level" wall gun mortar frost flak catapult tractor pusher laser bash boost conveyor \
            gun:rifle mortar:scatter frost:icicle flak:all-round laser:lance)
        for name in $names; do
            printf ' %s %s' "$name" "$(margins "$level" --player expert --without "$name" | jq .expert)"
        done
        printf '\n'
    done
}

# offered LEVEL NAME...
# The names that the level's list of towers has, or all if it has no list. A second form is given as TOWER:FORM.
offered() {
    local name list
    list=$(sed -n 's/^    towers: //p' "$1")
    for name in "${@:2}"; do
        [[ -n $list && $list != *\"${name%:*}\"* ]] || echo "${name#*:}"
    done
}
