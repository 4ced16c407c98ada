//! Any text is a course or is refused. A course's solutions pass, and its handout gives the same marks.

#![no_main]

use turtle_logo::grading::{Class, Course, Grader, GradingOptions, Verdict, prose};

fn grader(text: &str) -> Option<Grader> {
    let mut options = GradingOptions::default();
    (options.steps, options.depth, options.memory) = (Some(2_000), 200, Some(8 << 20));
    Grader::new(Course::parse("course.md", text).ok()?, options).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // What follows the first zero byte is a file that is handed in.
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let Some(teachers) = grader(&String::from_utf8_lossy(parts.next().unwrap_or_default())) else { return };
    let file = parts.next().unwrap_or_default();
    let name = if file.starts_with(b"PK") { "class.zip" } else { "ada.json" };
    for submission in Class::of_files(&teachers, vec![(name.into(), file.into())]).submissions {
        assert!((0.0..=1.0).contains(&teachers.grade(0, &submission).unwrap().mark.score));
    }
    let Ok(handout) = teachers.handout() else { return };
    let pupils = grader(&handout).expect("a handout is a course");
    for (index, exercise) in teachers.course().exercises.iter().enumerate() {
        prose(&exercise.text.task);
        let verdicts = |script: &str| [&teachers, &pupils].map(|grader| grader.check(index, script).unwrap().verdict);
        if !exercise.text.solution.trim().is_empty() {
            assert_eq!(verdicts(&exercise.text.solution), [Verdict::Same; 2]);
        }
        let [by_course, by_handout] = verdicts(&exercise.text.start);
        assert_eq!(by_course, by_handout);
    }
});
