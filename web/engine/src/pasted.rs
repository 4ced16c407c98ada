//! Judges a tour or queens that another program has printed.

use tsify::Ts;
use turtle_logo::answers::{Demands, Puzzle, Verdict, check_text};
use turtle_logo::puzzles::{Size, Square};
use wasm_bindgen::prelude::*;

use crate::classroom_protocol::{AnswerDemands, AnswerJudgement, Sentence};
use crate::picture::PictureEncoder;
use crate::protocol::{from_js, to_js};

/// `scale` is the picture's pixels a step.
#[wasm_bindgen(js_name = checkAnswer)]
pub fn check_answer(demands: Ts<AnswerDemands>, text: &str, scale: f64) -> Ts<AnswerJudgement> {
    let AnswerDemands { is_knight, leaper, is_closed, board } = from_js(demands);
    let mut demands = Demands::new(if is_knight { Puzzle::Knight } else { Puzzle::Queens });
    (demands.leaper, demands.closed) = (leaper.parse().unwrap_or(demands.leaper), is_closed);
    if let Some(board) = board {
        let square = |(row, column)| Square::new(row, column);
        [demands.holes, demands.place] = [board.holes, board.queens].map(|all| all.into_iter().map(square).collect());
        (demands.start, demands.end) = (board.start.map(square), board.end.map(square).filter(|_| !is_closed));
        demands.size = Size::new(board.rows.into(), board.columns.into()).ok();
    }
    let judgement = check_text(&demands, text);
    to_js(AnswerJudgement {
        is_valid: judgement.verdict == Verdict::Valid,
        sentence: Sentence::of(&judgement.message),
        picture: judgement.picture.map(|drawing| PictureEncoder::default().update(&drawing, scale)),
    })
}
