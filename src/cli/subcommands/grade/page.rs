//! The HTML report: one file, with a contact sheet and then each submission in full. A course starts with its table.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use turtle_logo::compare::Allowed;
use turtle_logo::grading::{Course, Exercise, Graded, REPORT_POLICY, Verdict};
use turtle_logo::printable;

use super::graded::{Student, sentence, shortened, word};
use super::table;
use super::thumbnail::Thumbnails;
use crate::words::{self, words};

/// `thumbnails` has one for each exercise.
pub fn report(name: &str, course: &Course, thumbnails: &[Thumbnails], allowed: Allowed, all: &[Student<'_>]) -> String {
    let title = words!("grade-title", name = printable(name));
    let allowances = [
        (allowed.shift, "shift"),
        (allowed.turn, "turn"),
        (allowed.mirror, "mirror"),
        (allowed.scale, "scale"),
        (allowed.color, "colour"),
    ];
    let allowances: Vec<_> =
        allowances.into_iter().filter(|&(is_allowed, _)| is_allowed).map(|(_, name)| name).collect();
    let page = html! {
        (DOCTYPE)
        html lang=(words::language().code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(REPORT_POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header #top {
                    h1 { (title) }
                    p { (table::summary(all.iter().flat_map(|student| &student.results))) }
                    @if !allowances.is_empty() { p { (words!("grade-allowed", list = allowances.join(", "))) } }
                }
                main {
                    @if course.exercises.len() > 1 { (overview(course, all)) }
                    @for (index, (own, thumbnails)) in course.exercises.iter().zip(thumbnails).enumerate() {
                        @if !course.is_script { h2 .exercise { (index + 1) ". " (printable(&own.text.title)) } }
                        (exercise(index, own, &thumbnails.target, all))
                    }
                }
            }
        }
    };
    page.into_string()
}

/// The id of a student's section for an exercise.
fn anchor(student: usize, exercise: usize) -> String {
    if exercise == 0 { format!("s{student}") } else { format!("s{student}-{exercise}") }
}

/// The table of students by exercises.
fn overview(course: &Course, all: &[Student<'_>]) -> Markup {
    html! {
        div .overview tabindex="0" { table {
            tr {
                th { (words!("grade-student")) }
                th { (words!("grade-right")) }
                @for (index, own) in course.exercises.iter().enumerate() { th title=(printable(&own.text.title)) { (index + 1) } }
            }
            @for (number, Student { submission, results, .. }) in all.iter().enumerate() {
                tr {
                    th .name { (printable(&submission.student)) }
                    td { (results.iter().filter(|graded| graded.mark.verdict == Verdict::Same).count()) }
                    @for (index, Graded { mark, is_answered, .. }) in results.iter().enumerate() {
                        @if *is_answered {
                            td .(mark.verdict.key()) { a href={ "#" (anchor(number, index)) } title=(word(mark.verdict)) { (mark.shown_score()) } }
                        } @else { td { "–" } }
                    }
                }
            }
        } }
    }
}

fn exercise(index: usize, own: &Exercise, target: &Option<String>, all: &[Student<'_>]) -> Markup {
    // In a course, the table already shows who has not answered.
    let shown = || {
        all.iter().enumerate().filter(|(_, student)| student.results.len() == 1 || student.results[index].is_answered)
    };
    let solution = if index == 0 { "solution".into() } else { format!("solution-{index}") };
    html! {
        ul .sheet {
            li .solution { a href={ "#" (solution) } { (picture(target, "")) span .name { (words!("grade-solution")) } } }
            @for (number, student) in shown() {
                li .(student.results[index].mark.verdict.key()) {
                    a href={ "#" (anchor(number, index)) } {
                        (picture(&student.details[index].picture, ""))
                        span .name { (printable(&student.submission.student)) }
                        (badge(&student.results[index]))
                    }
                }
            }
        }
        @for (number, student) in shown() { (submission(&anchor(number, index), student, index)) }
        section id=(solution) .solution {
            h2 { (words!("grade-solution")) }
            div .parts { figure { (picture(target, &words!("grade-drawing"))) } (source(&shortened(&own.text.solution))) }
        }
    }
}

fn picture(address: &Option<String>, description: &str) -> Markup {
    html! {
        @match address {
            Some(address) => img src=(address) alt=(description) loading="lazy";
            None => span .blank { (words!("grade-no-picture")) }
        }
    }
}

fn badge(graded: &Graded) -> Markup {
    html! { span .badge { span { (word(graded.mark.verdict)) } " " span .score { (graded.mark.shown_score()) } } }
}

fn source(text: &str) -> Markup {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    html! { @if !text.trim().is_empty() { pre .source tabindex="0" { @for line in text.lines() { span { (printable(line)) "\n" } } } } }
}

fn submission(id: &str, student: &Student<'_>, index: usize) -> Markup {
    let (graded, details, name) = (&student.results[index], &student.details[index], &student.submission.student);
    let files: Vec<_> = student.submission.files().map(|(file, _)| file).collect();
    html! {
        section id=(id) .(graded.mark.verdict.key()) {
            h2 { span .name { (printable(name)) } " " (badge(graded)) " " a .back href="#top" { (words!("grade-back")) } }
            p { (printable(&sentence(graded))) }
            @if !files.iter().all(|file| name.ends_with(file)) {
                p .files { (words!("grade-files", list = printable(&files.join(", ")))) }
            }
            div .parts {
                @if details.picture.is_some() {
                    figure { (picture(&details.picture, &words!("grade-drawing"))) figcaption { (words!("grade-drawing")) } }
                }
                @if details.difference.is_some() {
                    figure {
                        (picture(&details.difference, &words!("grade-difference")))
                        figcaption { span .shared { (words!("grade-shared")) } " " span .missing { (words!("grade-missing")) } " " span .extra { (words!("grade-extra")) } }
                    }
                }
                (source(&details.source))
            }
            @for text in details.error.iter().chain(&graded.mark.text_difference) { pre tabindex="0" { (printable(text)) } }
        }
    }
}
