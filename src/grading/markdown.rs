//! Reads a course from Markdown. Each first-level heading starts an exercise, and named code blocks hold its parts.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Parser, Tag, TagEnd};

use super::course::{Course, CourseFile, Exercise, ExerciseText};
use super::prose::{masked, unmasked};
use super::rules::Rules;
use crate::diagnostic::Error;
use crate::message::ExerciseMessage;
use crate::source::unified;
use crate::syntax::Dialect;

const BLOCKS: [&str; 7] = ["solution", "start", "tests", "target", "rules", "hint", "input"];
/// The names that a block may have if it is only shown in the task.
const SHOWN_BLOCKS: &str = "text txt plain output console sh bash c cpp c++ java python py js javascript json";
/// The most exercises in a course, and the most tests in an exercise.
const MOST: usize = 200;

/// A first-level heading or a fenced block.
struct Part {
    range: Range<usize>,
    line: usize,
    /// What follows a block's opening fence, in lower case. A heading has none.
    info: Option<String>,
    text: String,
}

/// A heading and all that follows it, up to the next.
#[derive(Default)]
struct Section {
    line: usize,
    text: ExerciseText,
    /// The blocks that it has, each with the line on which its text starts.
    blocks: Vec<(&'static str, usize)>,
    /// The line of the first block of code in its task.
    unnamed_code: Option<usize>,
}

impl Course {
    /// Whether a file's name ends in `.md` or `.markdown`, in any letter case.
    pub fn is_markdown(name: impl AsRef<Path>) -> bool {
        name.as_ref()
            .extension()
            .is_some_and(|own| ["md", "markdown"].iter().any(|known| own.eq_ignore_ascii_case(known)))
    }

    /// Whether Markdown is meant as a course: it has a block that only an exercise has.
    pub fn is_meant(text: &str) -> bool {
        let is_named = |info: &String| matches!(block_named(info), Ok(Some((_, name))) if name != "input");
        parts(&unified(text)).iter().filter_map(|part| part.info.as_ref()).any(is_named)
    }

    /// Reads a course. Errors give `name` as its file, and its stem is the title of an exercise that has no heading.
    ///
    /// # Errors
    ///
    /// The first mistake, with its line. Only a [`Grader`](super::Grader) finds those of the solutions.
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let mut file = CourseFile { name: name.into(), text: unified(text.trim_start_matches('\u{feff}')).into() };
        // The parser takes no fence on a last line that has no end.
        file.text.extend((!file.text.ends_with('\n')).then_some('\n'));
        let mut sections = sections(&file)?;
        // Code before the first exercise may be a solution without its name, and would be given out with the introduction.
        let mut leading = sections.iter().take_while(|section| section.blocks.is_empty());
        if let Some(line) = leading.find_map(|section| section.unnamed_code) {
            return Err(file.error(line, ExerciseMessage::CodeOutside, Some(ExerciseMessage::NameCode.into())));
        }
        let (mut title, mut introduction) = (None, String::new());
        if sections[0].blocks.is_empty() {
            introduction = sections.remove(0).text.task;
        } else {
            let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
            (sections[0].text.id, sections[0].text.title) = (stem.clone().into(), stem.into());
        }
        if sections.len() > 1 && sections[0].blocks.is_empty() {
            let ExerciseText { title: own, task, .. } = sections.remove(0).text;
            (title, introduction) = (Some(own), introduction + &task);
        }
        if sections.is_empty() {
            return Err(file.error(1, ExerciseMessage::NoExercise, Some(ExerciseMessage::AddSolution.into())));
        }
        let mut exercises: Vec<Exercise> = Vec::new();
        for section in sections {
            if exercises.len() == MOST {
                return Err(file.error(section.line, ExerciseMessage::TooMany { most: MOST }, None));
            }
            if exercises.iter().any(|earlier| earlier.is_called(&section.text.id)) {
                let message = ExerciseMessage::SameTitle { title: section.text.id };
                return Err(file.error(section.line, message, Some(ExerciseMessage::WhyTitles.into())));
            }
            exercises.push(section.into_exercise(&file)?);
        }
        Ok(Self {
            title,
            introduction: trimmed(&introduction),
            exercises,
            is_script: false,
            left_out: Vec::new(),
            first_index: 0,
            file,
        })
    }
}

fn parts(text: &str) -> Vec<Part> {
    let (masked, mut parts, mut open) = (masked(text), Vec::<Part>::new(), None);
    let (mut line, mut counted, mut depth) = (1, 0, 0);
    for (event, range) in Parser::new(&masked).into_offset_iter() {
        depth += i64::from(matches!(event, Event::Start(_))) - i64::from(matches!(event, Event::End(_)));
        let info = match event {
            Event::Start(Tag::Heading { level: HeadingLevel::H1, .. }) if depth == 1 => None,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => Some(unmasked(&info).to_lowercase()),
            other => {
                match (other, &mut open) {
                    (Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock), _) => parts.extend(open.take()),
                    (Event::Text(text) | Event::Code(text), Some(Part { text: own, .. })) => *own += &unmasked(&text),
                    (Event::SoftBreak, Some(Part { text: own, .. })) => own.push(' '),
                    _ => {}
                }
                continue;
            }
        };
        line += masked[counted..range.start].matches('\n').count();
        counted = range.start;
        open = Some(Part { range, line, info, text: String::new() });
    }
    parts
}

/// The dialect and the name of an exercise's block, or `None` for a block of the task. Any other name is an error, since
/// a misnamed solution would be shown to the pupils, and misnamed rules would not hold.
fn block_named(info: &str) -> Result<Option<(Option<Dialect>, &'static str)>, ()> {
    let mut words: Vec<_> =
        info.split([' ', '\t', '\u{3000}', '-', '_', ',', ':']).filter(|word| !word.is_empty()).collect();
    let dialect = words.iter().position(|word| Dialect::of_extension(format!("x.{word}")).is_some());
    let dialect = dialect.and_then(|index| Dialect::of_extension(format!("x.{}", words.remove(index))));
    match (&words[..], BLOCKS.iter().find(|name| words.contains(name))) {
        ([], _) => Ok(None),
        ([only], _) if SHOWN_BLOCKS.split(' ').any(|shown| shown == *only) => Ok(None),
        ([_], Some(name)) => Ok(Some((dialect, name))),
        _ => Err(()),
    }
}

/// The line, from 0, of the first thing in a task that was meant to open a block, and is indented or has other signs.
fn false_fence(task: &str) -> Option<usize> {
    task.lines().position(|line| {
        let info = line.trim_start().trim_start_matches(|sign| "`~'\"·｀～‘’“”´".contains(sign));
        let has_signs = line.trim_start().chars().count() >= info.chars().count() + 2;
        has_signs && matches!(block_named(&info.to_lowercase()), Ok(Some(_)))
    })
}

/// Whether a block lacks its closing fence, so that it runs to the file's end or takes in the next block.
fn is_unclosed(source: &str) -> bool {
    let fence = &source[..source.find(|c| c != '`' && c != '~').unwrap_or(source.len())];
    let mut lines =
        source.lines().skip(1).skip_while(|line| !line.trim_start_matches([' ', '\t', '>']).starts_with(fence));
    let is_closing = |line: &str| line.chars().all(|sign| " \t>".contains(sign) || fence.contains(sign));
    !lines.next().is_some_and(is_closing) || lines.next().is_some()
}

/// The first section is what stands before the first heading.
fn sections(file: &CourseFile) -> Result<Vec<Section>, Error> {
    let (mut sections, mut section, mut copied) = (Vec::new(), Section { line: 1, ..Section::default() }, 0);
    let mut checked = 0;
    let mut check_prose = |part: Range<usize>| {
        let start = std::mem::replace(&mut checked, part.end).min(part.start);
        false_fence(&file.text[start..part.start]).map_or(Ok(()), |index| {
            let line = file.text[..start].matches('\n').count() + index + 1;
            Err(file.error(line, ExerciseMessage::FalseFence, Some(ExerciseMessage::OpenBlock.into())))
        })
    };
    for Part { range, line, info, text } in parts(&file.text) {
        check_prose(range.clone())?;
        let before = &file.text[copied..range.start];
        let Some(info) = info else {
            section.text.task += before;
            let with_id = text.trim().strip_suffix('}').and_then(|text| text.rsplit_once("{#"));
            let (title, id) = with_id.unwrap_or((&text, &text));
            let text = ExerciseText { id: id.trim().into(), title: title.trim().into(), ..ExerciseText::default() };
            sections.push(std::mem::replace(&mut section, Section { line, text, ..Section::default() }));
            copied = range.end;
            continue;
        };
        let fail = |message: ExerciseMessage, hint: ExerciseMessage| Err(file.error(line, message, Some(hint.into())));
        if is_unclosed(&file.text[range.clone()]) {
            return fail(ExerciseMessage::UnclosedBlock, ExerciseMessage::CloseBlock);
        }
        let (dialect, name) = match block_named(&info) {
            Ok(Some(named)) => named,
            Ok(None) => {
                let is_code = info.trim().is_empty() || Dialect::of_extension(format!("x.{}", info.trim())).is_some();
                section.unnamed_code = section.unnamed_code.or(is_code.then_some(line));
                continue;
            }
            Err(()) => return fail(ExerciseMessage::UnknownBlock { name: info }, ExerciseMessage::Blocks),
        };
        let is_result = |name| matches!(name, "solution" | "target");
        if section
            .blocks
            .iter()
            .any(|&(other, _)| other == name && name != "hint" || is_result(other) && is_result(name))
        {
            return fail(ExerciseMessage::SecondBlock { name: name.into() }, ExerciseMessage::StartAnother);
        }
        section.text.task += before;
        copied = range.end;
        section.add(name, dialect, text, line + 1);
    }
    check_prose(file.text.len()..file.text.len())?;
    section.text.task += &file.text[copied..];
    sections.push(section);
    Ok(sections)
}

/// Markdown without the blank lines at its ends.
fn trimmed(markdown: &str) -> String {
    markdown.trim_end().lines().skip_while(|line| line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

impl Section {
    fn add(&mut self, name: &'static str, dialect: Option<Dialect>, text: String, line: usize) {
        let (own, hint) = (&mut self.text, trimmed(&text));
        // The solution's dialect counts, and without a solution that of the first block.
        if matches!(name, "solution" | "target") || self.blocks.is_empty() {
            own.dialect = dialect.unwrap_or(Dialect::Logo);
        }
        self.blocks.push((name, line));
        *match name {
            "solution" => &mut own.solution,
            "start" => &mut own.start,
            "tests" => &mut own.tests,
            "target" => &mut own.target,
            "rules" => &mut own.rules,
            "input" => &mut own.input,
            _ => return own.hints.push(hint),
        } = text;
    }

    fn line_of(&self, block: &str) -> Option<usize> {
        self.blocks.iter().find(|(name, _)| *name == block).map(|&(_, line)| line)
    }

    /// The lines of a block that are neither blank nor comments, each with its number in the file.
    fn lines<'a>(&self, block: &str, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let lines = (self.line_of(block).unwrap_or(0)..).zip(text.lines().map(str::trim));
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with([';', '；']) && !line.starts_with("# "))
    }

    fn into_exercise(mut self, file: &CourseFile) -> Result<Exercise, Error> {
        let mut rules = Rules::default();
        for (line, rule) in self.lines("rules", &self.text.rules) {
            rules.add(rule, line).map_err(|(message, hint)| file.error(line, message, hint))?;
        }
        let tests: Vec<_> = self.lines("tests", &self.text.tests).map(|(line, test)| (line, test.to_owned())).collect();
        if let Some(&(line, _)) = tests.get(MOST) {
            return Err(file.error(line, ExerciseMessage::TooMany { most: MOST }, None));
        }
        let is_given = !self.text.solution.trim().is_empty() || !self.text.target.trim().is_empty();
        if !is_given
            && !rules.answer.as_ref().is_some_and(|answer| answer.demands.size.is_some() && !answer.keeps_start)
        {
            let message = ExerciseMessage::NeedsSolution { title: self.text.title };
            return Err(file.error(self.line, message, Some(ExerciseMessage::AddSolution.into())));
        }
        self.text.task = trimmed(&self.text.task);
        self.text.hints.retain(|hint| !hint.is_empty());
        let solution_line = self.line_of("solution").or(self.line_of("target")).unwrap_or(self.line);
        Ok(Exercise { text: self.text, rules, tests, solution_line })
    }
}
