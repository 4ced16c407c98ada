//! What each program in `tests/mistakes` is told.

use turtle_logo::{Dialect, Session};

use crate::files_in;

#[test]
fn each_mistake_is_explained() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../mistakes/snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for (name, source) in files_in("tests/mistakes") {
        let mut session = Session::with_dialect(Dialect::of_file(&name));
        let error = session.run_named(&name, &source).err().map(|error| error.to_string());
        let messages: Vec<_> = session.warnings().iter().map(ToString::to_string).chain(error).collect();
        settings.bind(|| insta::assert_snapshot!(name, messages.join("\n\n")));
    }
}
