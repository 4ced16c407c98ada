//! What a host grants, and what it does not.

use std::fs;

use turtle_logo::{Dialect, Host, Sandbox, Session};

#[test]
fn a_host_grants_no_file_by_default() {
    struct Nothing;
    impl Host for Nothing {}

    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Nothing);
    for code in ["load \"a", "openread \"a", "openwrite \"a", "save \"a", "erasefile \"a", "mkdir \"a", "dir"] {
        let error = session.run(code).unwrap_err().to_string();
        assert!(error.contains("not been granted any files"), "{code}: {error}");
    }
}

#[test]
fn a_sandbox_lets_load_read_only_its_own_folder() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("inner");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("inside.lg"), "print 1").unwrap();
    fs::write(outer.path().join("outside.lg"), "print 2").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.lg", folder.join("link.lg")).unwrap();

    let mut session = Session::with_dialect(Dialect::Logo);
    session.set_host(Sandbox::new(&folder));
    for name in ["inside.lg", "../inner/inside.lg"] {
        session.call("load", &[name.into()]).unwrap();
    }
    for name in ["../outside.lg", "link.lg", outer.path().join("outside.lg").to_str().unwrap()] {
        assert!(session.call("load", &[name.into()]).is_err(), "{name}");
    }
    assert!(session.run("openread \"inside.lg").is_err());
    assert_eq!(session.output(), "1\n1\n");
}
