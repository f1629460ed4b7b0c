#!/usr/bin/env bash
# Records docs/play.gif: the real game on a virtual screen, played with a real pointer.
# It needs Xvfb, xdotool, jq and ffmpeg. Usage: scripts/film.sh PATH/TO/longway
set -euo pipefail
game=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

home=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$home"' EXIT
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp 3>"$home/display" &
until [[ -s $home/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$home/display")
export DISPLAY RUST_LOG=error XDG_RUNTIME_DIR=$home XDG_DATA_HOME=$home LONGWAY_PROBE=$home/probe.json WINIT_X11_SCALE_FACTOR=1
unset WAYLAND_DISPLAY

# The game may be halfway through writing its state, so this tries until there is an answer.
probe() {
    until jq --exit-status --raw-output "$1" "$LONGWAY_PROBE" 2>/dev/null | grep -v '^false$'; do sleep 0.02; done
}

await() {
    probe "$1" >/dev/null
}

# Sends some input, and lets the game see it.
act() {
    xdotool "$@"
    await ".frame > $(probe .frame) + 1"
}

point() {
    local x y
    read -r x y < <(probe "[.origin[0] + $1 * .scale, .origin[1] + $2 * .scale] | map(floor) | @tsv")
    act mousemove "$x" "$y"
}

# Drags down column X, from row FROM to row TO.
fence() {
    point "$1.5" "$2.5"
    act mousedown 1
    for y in $(seq "$2" "$3"); do point "$1.5" "$y.6"; done
    sleep 0.5
    act mouseup 1
}

"$game" play scripts/film.ron --replay scripts/film.replay.ron &
await '.watching'
act search --sync --name '^Longway$' windowmove 0 0 windowfocus --sync
act key plus key plus key plus key plus
await '.wave >= 6'
act key Return key space key n
point 19.5 2.5
await '.creeps > 20'

ffmpeg -v error -f x11grab -framerate 12 -video_size 1280x720 -i "$DISPLAY" -t 11 -c:v ffv1 "$home/play.mkv" &
recorder=$!
sleep 1
act key 1
fence 15 0 6
act key Escape
wait "$recorder"
ffmpeg -v error -y -i "$home/play.mkv" -lavfi \
    'scale=880:-1:flags=lanczos,split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none' docs/play.gif
