#!/usr/bin/env bash
# Tests the library as an embedder gets it without default features, and checks that this needs few packages.
set -euo pipefail
cd "$(dirname "$0")/.."

most_packages=60
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/tests"
cp Cargo.lock "$scratch"
cp tests/without_raster.rs "$scratch/tests"
cat >"$scratch/Cargo.toml" <<END
[package]
name = "embedder"
edition = "2024"

[dependencies]
turtle-logo = { path = "$PWD", default-features = false }

[profile.dev]
debug = false

[lints.rust]
unexpected_cfgs = "allow"
END

export CARGO_TARGET_DIR=$PWD/target
cd "$scratch"
cargo test | tee results
grep --quiet 'ok\. [1-9]' results
packages=$(cargo tree --prefix none | sed 's/ (.*//' | sort --unique | wc --lines)
echo "An embedder builds $packages packages."
[ "$packages" -le $most_packages ]
