#!/usr/bin/env bash
# Records docs/play.gif: two real games in one room, each on a virtual screen with a real pointer.
# It needs Xvfb, xdotool, jq and ffmpeg. Usage: scripts/film.sh PATH/TO/longway
set -euo pipefail
game=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$work"' EXIT
export RUST_LOG=error
unset WAYLAND_DISPLAY

# Software rendering is slow, so the windows are drawn small. Only the host's is recorded.
declare -A density=([host]=0.7 [guest]=0.25)

# The commands that follow go to this player's game.
as() {
    DISPLAY=:$(<"$work/$1/display")
    WINIT_X11_SCALE_FACTOR=${density[$1]}
    export DISPLAY WINIT_X11_SCALE_FACTOR XDG_RUNTIME_DIR=$work/$1 XDG_DATA_HOME=$work/$1 LONGWAY_PROBE=$work/$1/probe.json
}

# start PLAYER ARGUMENTS...
start() {
    mkdir -p "$work/$1/longway"
    echo '(format: 1, listen: "127.0.0.1:0")' >"$work/$1/longway/settings.ron"
    Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$work/$1/display" &
    until [[ -s $work/$1/display ]]; do sleep 0.1; done
    as "$1"
    "$game" "${@:2}" &
    await '.screen == "Playing"'
    act search --sync --name '^Longway$' windowmove 0 0 windowfocus --sync
}

# The game may be halfway through writing its state, so this tries until there is an answer.
probe() {
    until jq --exit-status --raw-output "$1" "$LONGWAY_PROBE" 2>/dev/null | grep -v '^false$\|^null$'; do sleep 0.1; done
}

await() {
    probe "$1" >/dev/null
}

# Sends some input, and lets the game see it.
act() {
    xdotool "$@"
    await ".frame > $(probe .frame) + 1"
}

press() {
    local x y
    read -r x y < <(probe "select(.settling | not) | .buttons[\"$1\"] // empty | .[:2] | map(. * $WINIT_X11_SCALE_FACTOR | floor) | @tsv")
    act mousemove "$x" "$y"
    act click 1
}

point() {
    local x y
    read -r x y < <(probe "[.origin[0] + $1 * .scale, .origin[1] + $2 * .scale] | map(. * $WINIT_X11_SCALE_FACTOR | floor) | @tsv")
    act mousemove "$x" "$y"
}

# Drags down column X, from row FROM to row TO.
fence() {
    point "$1.5" "$2.5"
    act mousedown 1
    for y in $(seq "$2" 2 "$3"); do point "$1.5" "$y.6"; done
    act mouseup 1
}

start host play scripts/film.ron
for button in menu together "open room"; do press "$button"; done
invite=$(probe .room.invite)
press close
start guest play "$invite"
await '.dialog | not'
act key 3
point 19 4
as host
act key n
point 13.5 11.5
await '.status.tick > 520'

ffmpeg -v error -f x11grab -framerate 12 -video_size 896x504 -i "$DISPLAY" -t 13 -c:v ffv1 "$work/play.mkv" &
recorder=$!
act key 1
fence 13 5 11
act key Escape
point 11.5 13.5
as guest
sleep 1
for x in 18 17; do point $x 5; done
act click 1
sleep 1
act key 6
for y in 6 8; do point 18 $y; done
act key r key r
act click 1
point 20 11
wait "$recorder"
ffmpeg -v error -y -i "$work/play.mkv" -lavfi \
    'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none:diff_mode=rectangle' docs/play.gif
