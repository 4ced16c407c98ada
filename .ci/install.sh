#!/usr/bin/env bash
# Installs `turtle` from a git address and from the package's archive, and runs a script with each outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# What is checked is that the sources are complete and can be found, which an unoptimised build shows as well.
export CARGO_TARGET_DIR=$PWD/target CARGO_INCREMENTAL=0

# A repository of its own, since a checkout may be shallow.
mkdir "$scratch/repository" "$scratch/archive"
git ls-files -z | xargs -0 cp --parents --target-directory "$scratch/repository"
git -C "$scratch/repository" init --quiet
git -C "$scratch/repository" add --all
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@localhost commit --quiet --message turtle
cargo package --locked --no-verify --allow-dirty
tar --extract --strip-components 1 --directory "$scratch/archive" --file "$CARGO_TARGET_DIR"/package/turtle-logo-*.crate

cd "$scratch"
cargo install --debug --locked --root from-git --git "file://$scratch/repository"
cargo install --debug --locked --root from-archive --path archive
rm -rf repository archive
echo 'repeat 4 [fd 50 rt 90] print 6 * 7' >square.lg
for root in from-git from-archive; do
  printed=$("$root/bin/turtle" square.lg -o "$root.png")
  [ "$printed" = 42 ]
  [ -s "$root.png" ]
done
