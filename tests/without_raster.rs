//! A build without default features: scripts and floors work, and what needs pictures names the missing feature.

#![cfg(not(feature = "raster"))]

use turtle_logo::render::{self, Format};
use turtle_logo::run;

#[test]
fn a_floor_is_drawn_printed_and_checked() {
    let ran = run("pendown forward 2 print cell [1 0] printfloor").unwrap();
    assert!(ran.output.starts_with("*\n***"));
    ran.floor.assert_picture("***");
}

#[test]
fn the_canvas_is_drawn_on() {
    assert_eq!(run("setcanvas repeat 4 [fd 9 rt 90] label \"hi").unwrap().drawing.segments().count(), 4);
}

#[test]
fn what_needs_pixels_or_fonts_names_the_feature() {
    for script in ["show pixel [0 0]", "fill show pixel [0 0]", "show labelsize \"a", "savepict \"a.svg", "printfloor"]
    {
        let error = run(&format!("setcanvas fd 9 {script}")).unwrap_err().to_string();
        assert!(error.contains("the feature `raster`"), "{script}: {error}");
    }
    let error = render::picture(&run("").unwrap().drawing, Format::Svg, None, &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("the feature `raster`"));
}
