//! Words of other Logos that have no meaning without their desktop, or that are left out.

use super::DONE;
use crate::message::RunMessage;
use crate::runtime::{Primitive, command, operation, unsupported};
use crate::value::Value;

pub const WITHOUT_EFFECT: &[Primitive] = &[
    command("fullscreen fs splitscreen ss textscreen ts", "", |_, _| DONE)
        .doc("No effect: there is no window to divide between text and drawing.")
        .example("fullscreen print \"same", "same"),
    operation("screenmode", "", |_, _| Ok("splitscreen".into()))
        .doc("Always `splitscreen`.")
        .example("show screenmode", "splitscreen"),
    command("refresh norefresh", "", |_, _| DONE)
        .doc("No effect: the drawing is always kept.")
        .example("norefresh print \"same", "same"),
    command("increasefont decreasefont", "", |_, _| DONE)
        .doc("No effect: the terminal chooses its font.")
        .example("increasefont print \"same", "same"),
    command("setfont settextfont settextsize setmargins", "setting", |_, _| DONE)
        .doc("No effect: the terminal chooses its font and margins.")
        .example("settextsize 20 print \"same", "same"),
    operation("font", "", |_, _| Ok("monospace".into())).doc("Always `monospace`.").example("show font", "monospace"),
    operation("textsize", "", |_, _| Ok(12.0.into())).doc("Always 12.").example("show textsize", "12"),
    command("setpenpattern", "pattern", |_, _| DONE)
        .doc("No effect: lines are solid.")
        .example("setpenpattern [1 0] show penpattern", "[-1]"),
    operation("penpattern", "", |_, _| Ok(Value::from_iter([-1.0])))
        .doc("Always `[-1]`, the solid pattern.")
        .example("show penpattern", "[-1]"),
    command("gc", "[thorough]", |_, _| DONE)
        .doc("No effect: memory is freed as soon as it is unused.")
        .example("gc print \"same", "same"),
    command(".setsegmentsize", "size", |_, _| DONE)
        .doc("No effect: memory is not kept in segments.")
        .example(".setsegmentsize 1000 print \"same", "same"),
];

pub const LEFT_OUT: &[Primitive] = &[
    unsupported("shell", &RunMessage::NoShell),
    unsupported("mousepos clickpos buttonp button? button", &RunMessage::NoMouse),
    unsupported("messagebox questionbox yesnobox", &RunMessage::NoDialogs),
    unsupported("sound tone", &RunMessage::NoSound),
    unsupported("loadpict epspict", &RunMessage::PicturesOnlyWritten),
    unsupported("edit ed editfile edall edps edns edpls edn edpl seteditor", &RunMessage::NoEditor),
    unsupported("cslsload setcslsloc setlibloc sethelploc settemploc", &RunMessage::NoLibraryFolders),
    unsupported("nodes", &RunMessage::NoNodes),
];
