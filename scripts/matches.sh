# shellcheck shell=bash
# Measuring the arenas with the built-in players.

# duels PLAYERS [WITHOUT]
# One line of JSON for each match. The seeds take the arenas in turn.
duels() {
    local seed arenas=(levels/versus/*.ron)
    for ((seed = 0; seed < ${MATCHES:-200}; seed++)); do
        echo "${arenas[seed % ${#arenas[@]}]} --seed $seed"
    done | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" "$program" duel --json --players "$1" ${2:+--without "$2"}
}

# match_row PLAYERS [WITHOUT] <DUELS
match_row() {
    jq -rs --arg players "${1/,/ against }${2:+, the first without ${2/,/ and }}" '
        def share(side): 100 * (map(select(.winner == side)) | length) / length | "\(.)%";
        def minutes: . / 360 | round / 10;
        (map(.tick) | sort) as $ticks
        | "| \($players) | \(share(0)) | \(share(1)) | \($ticks[length / 2 | floor] | minutes) | \($ticks[-1] | minutes) |"'
}

# A table in Markdown, as docs/versus.md has it.
match_curve() {
    local players experts program
    need_program jq jq
    program=$(cargo build --quiet --locked --release --no-default-features --bin longway --message-format json |
        jq -r '.executable // empty')
    printf '| Players | First wins | Second wins | Median minutes | Longest |\n|---|---|---|---|---|\n'
    for players in novice,novice regular,regular regular,novice expert,regular \
        rusher,banker banker,turtle turtle,rusher regular,{rusher,banker,turtle}; do
        duels "$players" | match_row "$players"
    done
    experts=$(duels expert,expert)
    match_row expert,expert <<<"$experts"
    duels expert,expert raider,fog | match_row expert,expert raider,fog
    jq -rs '[.[].spent[] | to_entries[]] | (map(.value) | add) as $all | group_by(.key)
        | map("\(.[0].key) \(100 * (map(.value) | add) / $all | round)%")
        | "\nThe gold that two experts spend on sends: \(join(", "))."' <<<"$experts"
}
