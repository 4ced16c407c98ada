//! What each program in `tests/mistakes` is told.

use turtle_logo::{Dialect, Session};

use crate::files_in;

#[test]
fn each_mistake_is_explained() {
    for (name, source) in files_in("tests/mistakes") {
        let mut session = Session::with_dialect(Dialect::of_file(&name));
        let error = session.run_named(&name, &source).err().map(|error| error.to_string());
        let messages: Vec<_> = session.warnings().iter().map(ToString::to_string).chain(error).collect();
        insta::with_settings!({ snapshot_path => "../mistakes/snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, messages.join("\n\n"));
        });
    }
}
