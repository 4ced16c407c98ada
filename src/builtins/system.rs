//! The built-ins for the clock, and FMSLogo's queries about the computer.

use chrono::{DateTime, NaiveDateTime};

use crate::host::Host;
use crate::runtime::{Primitive, Runtime, operation};
use crate::value::Value;

const STEPS_A_MILLISECOND: u64 = 1000;

pub const SYSTEM: &[Primitive] = &[
    operation("time", "", |rt, _| Ok(formatted(rt, "%a %b %d %H:%M:%S %Y")))
        .doc("The date and time, as `[Fri Dec 25 15:45:22 2026]`. In a test or a graded run, the clock starts in 1970.")
        .example("show count time", "5"),
    operation("timemilli", "", |rt, _| Ok(milliseconds(rt).into()))
        .doc("The clock in milliseconds, to time something by.")
        .example("make \"start timemilli repeat 9999 [ignore sqrt 2] show timemilli > :start", "true"),
    operation("logoversion", "", |_, _| {
        Ok(Value::from_iter(["turtle", env!("CARGO_PKG_VERSION"), std::env::consts::OS, "1033"]))
    })
    .doc("This Logo's name, version and system, and FMSLogo's number for English.")
    .example("show first logoversion", "turtle"),
    operation("machine", "", |rt, _| {
        let (width, height) = rt.world.canvas_size();
        let system = [f64::from(cfg!(windows)), f64::from(usize::BITS), width, height, 0.0, 0.0, 0.0];
        Ok(system.into_iter().chain([[width, height]; 4].concat()).collect())
    })
    .doc("FMSLogo's 15 numbers about the computer. The third and fourth are the surface's width and height.")
    .example("setcanvas show item 3 machine", "1000"),
    operation("fontfacenames", "", |_, _| Ok(Value::from_iter([Value::from_iter(["DejaVu", "Sans"])])))
        .doc("The typefaces of labels: there is one.")
        .example("show fontfacenames", "[[DejaVu Sans]]"),
];

pub(super) fn milliseconds(runtime: &mut Runtime) -> f64 {
    let by_steps = runtime.host.exchange("steps", |_| runtime.meter.steps_taken() / STEPS_A_MILLISECOND);
    runtime.host.local_time().map_or(by_steps as f64, |time| time.as_millis() as f64)
}

/// The words of the time in a format of `strftime`'s.
pub(super) fn formatted(runtime: &mut Runtime, format: &str) -> Value {
    let now: NaiveDateTime =
        DateTime::from_timestamp_millis(milliseconds(runtime) as i64).unwrap_or_default().naive_utc();
    now.format(format).to_string().split(' ').collect()
}
