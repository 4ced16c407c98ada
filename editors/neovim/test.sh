#!/usr/bin/env bash
# Tries `turtle lsp` in a headless Neovim, 0.11 or later, which must be on the PATH.
set -euo pipefail
cd "$(dirname "$0")"

# The tests build the program too, and `cargo build` would do so again with other features.
cargo test --locked --no-run --test command
PATH="$PWD/../../target/debug:$PATH" nvim --headless -i NONE -n -u turtle.lua -l test.lua
