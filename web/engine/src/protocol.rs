//! The values that pass between the engine and the page's TypeScript.
//!
//! These types are the only definition: `tsify` writes their declarations, with these comments, into
//! `build/engine.d.ts`. A `None` arrives as `undefined`.

use std::collections::BTreeMap;

use js_sys::Float64Array;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::throw_str;

/// Converts a result for JavaScript. A failure is a fault of the engine, so it is thrown as a crash.
pub fn to_js<T: Tsify + Serialize>(value: T) -> Ts<T> {
    value.into_ts().unwrap_or_else(|error| throw_str(&error.to_string()))
}

/// Converts an argument from JavaScript. One of the wrong shape is a fault of the page, so it is thrown as a crash.
pub fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> T {
    value.to_rust().unwrap_or_else(|error| throw_str(&error.to_string()))
}

/// A script with everything that decides how it runs.
#[derive(Deserialize, Tsify)]
#[tsify(hashmap_as_object)]
pub struct Setup {
    pub name: String,
    pub text: String,
    /// `turtle`, `logo`, or the name of another Logo.
    pub dialect: String,
    /// The page's language, as a locale.
    pub language: String,
    pub seed: u64,
    /// The texts of the user's other scripts by their names, for `load`.
    pub files: BTreeMap<String, String>,
    /// The page's wording for hints that would name a setting in Rust, by their codes.
    pub hints: BTreeMap<String, String>,
}

/// The start and the end of a part of the script, in UTF-16 units.
#[derive(Serialize, Tsify)]
pub struct TextRange(pub usize, pub usize);

/// An error or a warning.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub is_error: bool,
    pub message: String,
    pub hints: Vec<String>,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// Only a problem in the open script has a range or a fix.
    pub range: Option<TextRange>,
    pub fix: Option<Fix>,
}

/// A replacement that mends a problem.
#[derive(Serialize, Tsify)]
pub struct Fix {
    pub range: TextRange,
    pub text: String,
}

/// What a run adds to the transcript.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Output {
    Printed { text: String },
    Remark { text: String },
    Problem { problem: Problem },
    Clear,
}

/// What the editor marks in a script.
#[derive(Serialize, Tsify)]
pub struct Annotations {
    /// Each token's range and kind.
    pub highlights: Vec<(TextRange, String)>,
    /// The procedures and lists that take several lines.
    pub blocks: Vec<TextRange>,
    pub problems: Vec<Problem>,
}

/// The names that could replace a partly typed one.
#[derive(Serialize, Tsify)]
pub struct Completions {
    pub range: TextRange,
    pub items: Vec<Completion>,
}

#[derive(Serialize, Tsify)]
pub struct Completion {
    pub name: String,
    pub inputs: String,
    pub summary: String,
}

/// The documentation of a name.
#[derive(Serialize, Tsify)]
pub struct Help {
    pub usage: String,
    pub summary: String,
    /// A script that uses a built-in, and what it prints. Both are empty for other names.
    pub example: String,
    pub printed: String,
}

/// The name under the pointer, and its documentation.
#[derive(Serialize, Tsify)]
pub struct Hover {
    pub range: TextRange,
    pub help: Help,
}

/// A built-in under all its names, the usual one first.
#[derive(Serialize, Tsify)]
pub struct ReferenceEntry {
    pub names: Vec<String>,
    pub help: Help,
}

#[derive(Serialize, Tsify)]
pub struct DecodedFile {
    pub text: String,
    /// The encoding, if it had to be guessed.
    pub guessed: Option<String>,
}

/// How far a debugged run goes: one statement, over a call, out of a call, or to the end.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    Step,
    Over,
    Out,
    End,
}

/// The state of a run, as the inspector shows it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// From the innermost out.
    pub calls: Vec<CallFrame>,
    /// In the script's own coordinates.
    pub turtle: Pose,
    pub is_pen_down: bool,
    pub files_written: Vec<String>,
    /// Which of the setup's files the script has read.
    pub files_read: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct CallFrame {
    /// The top level has none.
    pub procedure: Option<String>,
    /// The statement that the call has reached, if that is in the open script.
    pub range: Option<TextRange>,
    /// Each variable's name, and its value as text if it has one.
    pub variables: Vec<(String, Option<String>)>,
}

/// A turtle's x, y and heading.
#[derive(Serialize, Tsify)]
pub struct Pose(pub f64, pub f64, pub f64);

/// The left, top, right and bottom of a rectangle.
#[derive(Serialize, Tsify)]
pub struct Bounds(pub f64, pub f64, pub f64, pub f64);

/// What has been drawn since the last update. Places are in turtle steps, with y growing downward.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PictureUpdate {
    /// Whether these shapes replace all earlier ones.
    pub is_cleared: bool,
    /// Each shape as its `ShapeCode` and then its operands.
    #[serde(with = "tsify::serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    pub shapes: Float64Array,
    /// The labels that the shapes refer to by index.
    pub texts: Vec<String>,
    pub scene: Scene,
}

/// All of a picture apart from its shapes.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// As `0xRRGGBB`.
    pub background: u32,
    /// The area to show, unless nothing is drawn.
    pub bounds: Option<Bounds>,
    /// Whether the picture is cut off at those bounds.
    pub has_edges: bool,
    /// Whether it is an unbounded canvas, and not a floor, a board or a bounded canvas.
    pub is_endless: bool,
    pub turtles: Vec<Pose>,
    /// The outline that `setshape` gave the turtles.
    pub turtle_shape: Option<Vec<(f64, f64)>>,
}

/// The shape under a click.
#[derive(Serialize, Tsify)]
pub struct PickedShape {
    /// The step and the call that drew it.
    pub step: Option<u64>,
    pub range: Option<TextRange>,
    /// Moves and lines, encoded as in `PictureUpdate.shapes`.
    pub outline: Vec<f64>,
}

/// The value of a Logo expression.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum LogoValue {
    Number(f64),
    Word(String),
    List(Vec<LogoValue>),
}
