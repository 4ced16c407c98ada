//! The HTML report: one file, with a contact sheet and then each submission in full.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use turtle_logo::compare::Allowed;
use turtle_logo::printable;

use super::graded::{Details, Graded};
use super::table;
use crate::words::{self, words};

/// The page's Content Security Policy. The page needs no script and nothing from outside, so both are forbidden.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// Whether a text is a report, by the policy near its start.
pub fn is_report(text: &str) -> bool {
    text[..text.floor_char_boundary(1000)].contains(POLICY)
}

pub fn report(solution_name: &str, solution: &Details, allowed: Allowed, all: &[Graded]) -> String {
    let title = words!("grade-title", name = printable(solution_name));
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
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header #top {
                    h1 { (title) }
                    p { (table::summary(all)) }
                    @if !allowances.is_empty() { p { (words!("grade-allowed", list = allowances.join(", "))) } }
                }
                main {
                    ul .sheet {
                        li .solution { a href="#solution" { (picture(&solution.picture, "")) span .name { (words!("grade-solution")) } } }
                        @for (number, graded) in all.iter().enumerate() {
                            li .(graded.verdict.key()) {
                                a href={ "#s" (number) } {
                                    (picture(&graded.details.picture, ""))
                                    span .name { (printable(&graded.student)) }
                                    (badge(graded))
                                }
                            }
                        }
                    }
                    @for (number, graded) in all.iter().enumerate() { (submission(number, graded)) }
                    section #solution .solution {
                        h2 { (words!("grade-solution")) }
                        div .parts { figure { (picture(&solution.picture, &words!("grade-drawing"))) } (source(&solution.source)) }
                    }
                }
            }
        }
    };
    page.into_string()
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
    html! { span .badge { span { (graded.verdict.word()) } " " span .score { (graded.shown_score()) } } }
}

fn source(text: &str) -> Markup {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    html! { @if !text.trim().is_empty() { pre .source tabindex="0" { @for line in text.lines() { span { (printable(line)) "\n" } } } } }
}

fn submission(number: usize, graded: &Graded) -> Markup {
    let details = &graded.details;
    html! {
        section id={ "s" (number) } .(graded.verdict.key()) {
            h2 { span .name { (printable(&graded.student)) } " " (badge(graded)) " " a .back href="#top" { (words!("grade-back")) } }
            p { (printable(&table::message(graded))) }
            @if !details.files.iter().all(|name| graded.student.ends_with(name)) {
                p .files { (words!("grade-files", list = printable(&details.files.join(", ")))) }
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
            @for text in details.error.iter().chain(&details.text_difference) { pre tabindex="0" { (printable(text)) } }
        }
    }
}
