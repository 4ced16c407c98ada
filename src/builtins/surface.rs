//! The floor and the canvas.

use std::time::Duration;

use super::DONE;
use super::motion::drew;
use crate::diagnostic::{Code, Problem};
use crate::drawing::Floor;
use crate::host::Event;
use crate::render::{self, Format};
use crate::runtime::{Cause, Fault, Inputs, Outcome, Primitive, Runtime, command, operation};
use crate::source::Span;
use crate::turtle::{Edge, World};
use crate::value::Value;

pub const SURFACE: &[Primitive] = &[
    command("printfloor", "", |rt, _| print_floor(rt))
        .doc("Opcode 6: prints the floor, or a preview of the canvas.")
        .example("setfloor 2 4 pendown forward 3 right 90 forward 1 printfloor", "****\n   *"),
    command("clearscreen cs", "", |rt, _| {
        rt.world.clear_screen();
        drew(rt)
    })
    .doc("Wipes the drawing and sends the turtle home.")
    .example("forward 3 clearscreen show pos", "[0 0]"),
    command("clean", "", |rt, _| {
        rt.world.clean();
        drew(rt)
    })
    .doc("Wipes the drawing and leaves the turtle where it is.")
    .example("forward 3 clean show pos", "[3 0]"),
    command("setfloor", "rows columns", |rt, i| {
        let (rows, columns) = (i.count_in(0, 1..=Floor::MAX_SIDE)?, i.count_in(1, 1..=Floor::MAX_SIDE)?);
        rt.world.move_into(World::on_floor(rows, columns));
        rt.spend(rows)?;
        drew(rt)
    })
    .doc("Starts a blank floor of that size, with the turtle at home.")
    .example("setfloor 1 30 forward 25 show pos", "[25 0]"),
    command("setcanvas", "[width] [height]", |rt, i| {
        let size = if i.is_empty() { None } else { Some((i.positive(0)?, i.positive(i.len() - 1)?)) };
        rt.world.move_into(World::on_canvas());
        if let Some((width, height)) = size {
            rt.world.set_canvas_size(width, height);
        }
        drew(rt)
    })
    .doc("Starts a blank canvas: home in the centre, facing up, pen down. A size is for `wrap` and `fence`.")
    .example("setcanvas forward 500 show pos", "[0 500]"),
    command("setstroke", "rule", |rt, i| {
        rt.world.stroke = i.text(0)?.parse().map_err(|rules: String| i.unusable(0, rules))?;
        DONE
    })
    .doc("Sets how opcode 5 counts: `cells`, `steps`, `enter` or `leave`.")
    .example("setstroke \"steps span 12 show pos", "[12 0]"),
    operation("stroke", "", |rt, _| Ok(rt.world.stroke.name().into()))
        .doc("The stroke rule.")
        .example("show stroke", "cells"),
    command("wrap", "", |rt, _| set_edge(rt, Edge::Wrap))
        .doc("Makes a turtle that passes an edge come back at the other side.")
        .example("wrap forward 23 show pos", "[3 0]"),
    command("window", "", |rt, _| set_edge(rt, Edge::Window))
        .doc("Lets the turtle leave the floor or the canvas.")
        .example("window forward 23 show pos", "[23 0]"),
    command("fence", "", |rt, _| set_edge(rt, Edge::Fence))
        .doc("Makes passing an edge an error.")
        .example("fence catch \"error [forward 23] print item 2 error", "turtle out of bounds"),
    operation("turtlemode", "", |rt, _| Ok(["wall", "fence", "wrap", "window"][rt.world.edge() as usize].into()))
        .doc("What happens at an edge: `wall`, `wrap`, `window` or `fence`.")
        .example("show turtlemode", "wall"),
    command("setscrunch", "across up", |rt, i| {
        rt.world.scrunch = (i.number(0)?, i.number(1)?);
        DONE
    })
    .doc("Stretches later steps sideways and up or down.")
    .example("setscrunch 2 1 forward 3 show pos", "[6 0]"),
    operation("scrunch", "", |rt, _| Ok(Value::from_iter(<[f64; 2]>::from(rt.world.scrunch))))
        .doc("The two stretches of `setscrunch`.")
        .example("show scrunch", "[1 1]"),
    command("wait", "sixtieths", wait)
        .doc("Pauses for that many sixtieths of a second. In a GIF it ends a frame.")
        .example("print \"tick wait 1 print \"tock", "tick\ntock"),
    command("savepict", "file", save_picture)
        .doc("Saves the drawing so far as `.svg`, `.png`, `.gif` or `.txt`.")
        .example("pendown forward 3 savepict \"line.svg show filep \"line.svg", "true"),
];

fn set_edge(runtime: &mut Runtime, edge: Edge) -> Outcome {
    runtime.world.set_edge(edge);
    DONE
}

pub fn print_floor(runtime: &mut Runtime) -> Outcome {
    let cells = runtime.world.drawing().floor().map_or(runtime.world.bytes(), |floor| floor.rows() * floor.columns());
    runtime.spend(cells / 4)?;
    runtime.world.mark_seen();
    let drawing = runtime.world.posed_drawing();
    if let Some(shown) = runtime.streams.writer.is_none().then(|| runtime.host.show_floor(drawing)).flatten() {
        return shown.map(|()| Value::Nothing).map_err(|error| Cause::Output(error.kind()).into());
    }
    let text = rendered(runtime, Format::Text, "the floor")?.0;
    runtime.print(&String::from_utf8_lossy(&text))?;
    DONE
}

/// A writer that fails once it holds more than the session's memory allows.
struct Bounded<'a>(Vec<u8>, &'a Runtime, Outcome<()>);

impl std::io::Write for Bounded<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.2 = self.1.check_memory(self.0.len() + bytes.len());
        if self.2.is_ok() { self.0.write(bytes) } else { Err(std::io::ErrorKind::OutOfMemory.into()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn rendered(runtime: &Runtime, format: Format, name: &str) -> Outcome<(Vec<u8>, Vec<String>)> {
    let mut out = Bounded(Vec::new(), runtime, Ok(()));
    let warnings = render::picture(runtime.world.drawing(), format, None, &mut out);
    out.2?;
    Ok((out.0, warnings.map_err(|error| Fault::new(Code::File, format!("I can't draw {name}: {error}")))?))
}

pub(super) fn format_of(name: &str) -> Option<Format> {
    Format::from_extension(name.rsplit_once('.')?.1)
}

fn save_picture(runtime: &mut Runtime, inputs: Inputs<'_>) -> Outcome {
    let name = inputs.text(0)?;
    let format =
        format_of(&name).ok_or_else(|| inputs.wrong(0, "a file name that ends in .svg, .png, .gif or .txt"))?;
    runtime.spend(100_000 + runtime.world.bytes() / 8)?;
    runtime.world.posed_drawing();
    let (bytes, warnings) = rendered(runtime, format, &name)?;
    runtime.write_file(&name, &bytes)?;
    runtime.world.mark_seen();
    runtime.unplaced_warning = (!warnings.is_empty()).then(|| Problem::warning(Span::default(), warnings.join("\n")));
    DONE
}

fn wait(runtime: &mut Runtime, inputs: Inputs<'_>) -> Outcome {
    const SLICE: f64 = 0.05;
    let mut seconds = inputs.number(0)? / 60.0;
    if seconds < 0.0 {
        return Err(inputs.wrong(0, "a time of 0 or more"));
    }
    runtime.world.pause(seconds.min(3600.0));
    runtime.host.notice(Event::Pausing(runtime.world.posed_drawing()));
    while seconds > 0.0 && runtime.host.sleep(Duration::from_secs_f64(seconds.min(SLICE))) {
        seconds -= SLICE;
        runtime.spend(1)?;
        runtime.poll()?;
    }
    DONE
}
