# shellcheck shell=bash
# Maps collide where Tiled draws them, pixel by pixel.

packages() { test_packages tiled; }

check() {
    build_with_gcc
    mkdir -p build/checks/tiled
    cd build/checks/tiled || return
    QT_QPA_PLATFORM=offscreen ../gcc/tests/test-tiled-drawing
}
