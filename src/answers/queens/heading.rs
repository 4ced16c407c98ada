//! Reads the words above a position, to tell a numbered solution from a board on the way to one.
//!
//! A heading never makes a position right. It only says whether a wrong one before the last was offered as an answer.

use crate::answers::read::{Line, Token};

/// The number of lines of prose that are read, going up from a position.
const MOST_LINES: usize = 3;

/// Beginnings of English words, and parts of Chinese ones.
const SOLUTION_WORDS: &str =
    "solution answer result placement layout arrangement case found 解 摆法 放法 方案 种 答案 结果";
const PROGRESS_WORDS: &str = "step initial start restart try trial attempt iteration generation current now before move \
    placing backtrack conflict attack clash collision heuristic cost fitness best random 步 初始 尝试 迭代 代 当前 冲突 回溯 随机";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Solution,
    Progress,
    Unknown,
}

pub(super) struct Heading {
    /// The nearest line's words, without its numbers.
    pub words: String,
    pub role: Role,
    /// Whether any of its lines numbers a solution, as `Solution 2` does.
    pub is_numbered: bool,
}

impl Heading {
    /// The heading of the position that starts on line `start`. No line before `floor` is part of it.
    pub fn above(lines: &[Line], floor: usize, start: usize) -> Self {
        let words = |line: &Line| {
            line.iter().filter(|token| token.is_prose()).map(|token| token.text.to_lowercase()).collect::<Vec<_>>()
        };
        let candidates = lines.get(floor..=start).unwrap_or_default().iter().rev();
        let nearest: Vec<_> = candidates.filter(|line| line.iter().any(Token::is_prose)).take(MOST_LINES).collect();
        let prose: Vec<_> = nearest.iter().copied().map(words).collect();
        let is_numbered = nearest.iter().zip(&prose).any(|(line, words)| {
            words.iter().find_map(|word| role_of(word)) == Some(Role::Solution)
                && line.iter().any(|token| token.number().is_some())
        });
        let role = prose.iter().flatten().find_map(|word| role_of(word)).unwrap_or(Role::Unknown);
        Self { words: prose.first().map(|words| words.concat()).unwrap_or_default(), role, is_numbered }
    }
}

fn role_of(word: &str) -> Option<Role> {
    let word = ["不冲突", "无冲突", "没有冲突"].iter().fold(word.to_owned(), |word, claim| word.replace(claim, ""));
    let is_in = |list: &str| {
        list.split_whitespace()
            .any(|known| if known.is_ascii() { word.starts_with(known) } else { word.contains(known) })
    };
    [(PROGRESS_WORDS, Role::Progress), (SOLUTION_WORDS, Role::Solution)]
        .into_iter()
        .find_map(|(list, role)| is_in(list).then_some(role))
}
