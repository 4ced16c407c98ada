//! The gallery runs, and the pictures in the docs are what it draws today on any platform.

use std::fs;
use std::path::Path;

use crate::studio::Studio;

#[test]
fn the_pictures_in_the_docs_are_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let studio = Studio::new();
    for script in fs::read_dir(root.join("programs/gallery")).unwrap() {
        let script = script.unwrap().path();
        let stem = script.file_stem().unwrap().to_str().unwrap();
        let names = ["png", "gif"].map(|extension| format!("{stem}.{extension}"));
        let saved = |name: String| Some((fs::read(root.join("docs/images").join(&name)).ok()?, name));
        let (expected, name) = names.into_iter().find_map(saved).expect(stem);
        let script = script.to_str().unwrap();
        (studio.turtle(&[script, "--size", "360x360", "-o", &name])).success();
        let advice = "has changed: run docs/images/regenerate.sh, and look at it";
        assert!(studio.read(&name) == expected, "{name} {advice}");
    }
}
