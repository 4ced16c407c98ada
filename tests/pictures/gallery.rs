//! The pictures in the manual are what the gallery's scripts draw, on any platform.

use std::fs;

use crate::common::folder::Folder;
use crate::common::project;

fn is_current(script: &str, picture: &str) {
    let (folder, script) = (Folder::empty(), project("programs/gallery").join(script));
    folder.run(&[script.to_str().unwrap(), "--size", "360x360", "-o", picture]).assert_status(0);
    let is_same = folder.bytes(picture) == fs::read(project("docs/images").join(picture)).unwrap();
    assert!(is_same, "{picture} has changed: run docs/images/regenerate.sh, and look at it");
}

cases! {
    is_current:
    dragon("dragon.lg", "dragon.png");
    hilbert("hilbert.lg", "hilbert.png");
    koch("koch.lg", "koch.png");
    orbit("orbit.lg", "orbit.gif");
    #[ignore = "slow"]
    queens("queens.turtle", "queens.gif");
    scene("scene.lg", "scene.png");
    sierpinski("sierpinski.lg", "sierpinski.png");
    #[ignore = "slow"]
    spiral("spiral.lg", "spiral.gif");
    tour("tour.turtle", "tour.png");
    tree("tree.lg", "tree.png");
}

#[test]
fn every_script_has_a_test() {
    for script in fs::read_dir(project("programs/gallery")).unwrap() {
        let name = script.unwrap().file_name();
        assert!(include_str!("gallery.rs").contains(&format!("({name:?}, ")), "{name:?} needs a row above");
    }
}
