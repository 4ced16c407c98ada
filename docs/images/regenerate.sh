#!/bin/sh
# Redraws the pictures in this folder from programs/gallery.
# TURTLE names the binary to use; without it, one is built.
set -eu
cd "$(dirname "$0")/../.."

draw() {
    script=programs/gallery/$1
    picture=docs/images/$2
    if [ -n "${TURTLE:-}" ]; then
        "$TURTLE" "$script" --size 360x360 -o "$picture"
    else
        cargo run --quiet -- "$script" --size 360x360 -o "$picture"
    fi
}

for name in tree koch hilbert dragon sierpinski scene; do
    draw "$name.lg" "$name.png"
done
draw spiral.lg spiral.gif
draw orbit.lg orbit.gif
draw tour.turtle tour.png
draw queens.turtle queens.gif
