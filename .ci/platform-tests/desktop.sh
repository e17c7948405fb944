#!/usr/bin/env bash
# Runs a command on a desktop of its own: an X server, a window manager, a sound server that can be
# recorded, an empty home folder, and a network that holds only this machine.
set -euo pipefail

if [[ ${1-} != --inside ]]; then
    as_user=()
    [[ $(id -u) == 0 ]] || as_user=(--map-current-user --keep-caps)
    exec unshare --net "${as_user[@]}" "$0" --inside "$@"
fi
shift
PATH=$PATH:/sbin ip link set lo up

home=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$home"' EXIT
export HOME=$home XDG_RUNTIME_DIR=$home PULSE_SERVER=unix:$home/pulse.socket
unset WAYLAND_DISPLAY http_proxy https_proxy HTTP_PROXY HTTPS_PROXY

# Xvfb cannot see the servers of other networks, so it could choose a number that one of them has.
number=$((300 + $$ % 600))
while [[ -e /tmp/.X11-unix/X$number ]]; do ((++number)); done
export DISPLAY=:$number
Xvfb "$DISPLAY" -screen 0 1280x1024x24 -nolisten tcp -noreset 2>/dev/null &
pulseaudio -n --daemonize=no --exit-idle-time=-1 --disable-shm \
    --load="module-native-protocol-unix socket=$home/pulse.socket auth-anonymous=1" \
    --load="module-null-sink sink_name=null rate=48000 channels=2 norewinds=1" 2>/dev/null &

wait_for() {
    for _ in {1..300}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.1
    done
    echo "never succeeded: $*"
    return 1
}
wait_for xdotool getmouselocation
openbox >/dev/null 2>&1 &
wait_for xdotool get_num_desktops
wait_for pactl info
"$@"
