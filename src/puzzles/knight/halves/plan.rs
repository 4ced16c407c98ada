//! Which moves belong to a half, the order in which they are chosen, and the slots of the squares.

use super::Rectangle;
use super::state::{Degrees, PathEnd, SLOTS};
use crate::puzzles::knight::MOVES;

/// A row, counted from the half's own edge of the board, and a column.
type Coordinates = (usize, usize);

/// Which of the moves within the middle rows, or from them to the extra square, a half chooses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MiddleMoves {
    Nothing,
    /// One of each two moves: those that turning the board upside down maps to the rest.
    Half,
    All,
}

/// One way to take a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// The slot of the square that leaves the frontier, and the degree that it must have had.
    leaving: Option<(u8, u32)>,
    /// The slots that gain a move.
    gaining: [Option<u8>; 2],
}

impl Choice {
    /// The degrees afterwards, if this choice is possible. Only the slots in the mask `units` are looked at.
    #[inline]
    pub fn apply(&self, mut degrees: Degrees, units: u32) -> Option<Degrees> {
        let counts = |slot| Degrees::unit(slot) & units != 0;
        if let Some((slot, degree)) = self.leaving.filter(|&(slot, _)| counts(slot)) {
            if degrees.get(slot) != degree {
                return None;
            }
            degrees.0 -= degree * Degrees::unit(slot);
        }
        let gain = self.gaining.into_iter().flatten().map(Degrees::unit).sum::<u32>() & units;
        (degrees.full() & gain == 0).then(|| Degrees(degrees.0 + gain))
    }

    /// The ends of the piece of path that it adds, if any, given the degrees afterwards.
    pub fn link(&self, after: Degrees) -> Option<[PathEnd; 2]> {
        let [first, second] = self.gaining.map(|slot| slot.map(|slot| PathEnd { slot, is_tip: after.get(slot) == 2 }));
        let leaving = self.leaving.map(|(slot, _)| PathEnd { slot, is_tip: true });
        Some([first?, second.or(leaving)?])
    }
}

/// Either a square gets the moves that it lacks, or one move in the middle is taken or left.
pub(super) struct PlanStep {
    pub choices: Vec<Choice>,
    /// The masks of the squares that have fewer than one, and fewer than two, moves undecided.
    short_of_moves: [u32; 2],
    /// The mask of the squares of each colour.
    colours: [u32; 2],
    /// How many more moves the first colour has than the second, among the squares left behind.
    surplus: i32,
    most_surplus: i32,
}

impl PlanStep {
    /// False if a square can no longer get two moves, or if the colours are too far apart. Each move joins both
    /// colours, so only the ends of an open tour can give one colour a surplus.
    #[inline]
    pub fn is_feasible(&self, after: Degrees) -> bool {
        let surplus = self.surplus + after.sum(self.colours[0]) - after.sum(self.colours[1]);
        self.short_of_moves[0] & !after.full() == 0
            && self.short_of_moves[1] & !(after.full() | after.tips()) == 0
            && surplus.abs() <= self.most_surplus
    }
}

/// The sweep from one edge of the board to the middle rows.
pub(super) struct Plan {
    pub steps: Vec<PlanStep>,
    board: Rectangle,
    /// The rows before the middle ones.
    rows: usize,
    frontier: Vec<Option<Coordinates>>,
    /// For each square, how many of its moves no step has decided.
    undecided: Vec<usize>,
    surplus: i32,
}

impl Plan {
    pub fn new(board: Rectangle, rows: usize, share: MiddleMoves) -> Self {
        let width = board.width;
        let places = |rows| (0..rows * width).map(move |index| (index / width, index % width));
        let moves = |place| neighbours(board, place).count() + usize::from(may_end(board, place));
        let (frontier, undecided) = (places(2).map(Some).collect(), places(board.length).map(moves).collect());
        let mut plan = Self { steps: Vec::new(), board, rows, frontier, undecided, surplus: 0 };
        for row in 0..rows {
            // In this order no more squares enter the frontier than have left it.
            for column in (0..width).step_by(2).chain((1..width).step_by(2).rev()) {
                plan.finish_square((row, column));
            }
        }
        if share != MiddleMoves::Nothing {
            plan.add_middle_moves(share);
        }
        plan
    }

    /// For each slot at the end, the slot in `other` of the middle square that `image` maps it to.
    /// Here the middle rows are 0 and 1. The extra square stays where it is.
    pub fn places_in(&self, other: &Self, image: impl Fn(Coordinates) -> Coordinates) -> [u8; SLOTS] {
        std::array::from_fn(|slot| {
            self.frontier.get(slot).copied().flatten().map_or(slot as u8, |(row, column)| {
                let (row, column) = image((row - self.rows, column));
                other.slot((other.rows + row, column))
            })
        })
    }

    fn slot(&self, place: Coordinates) -> u8 {
        self.frontier.iter().position(|&held| held == Some(place)).expect("the square is in the frontier") as u8
    }

    fn extra_slot(&self) -> u8 {
        self.frontier.len() as u8
    }

    /// Notes that one move of the square is being decided, and gives its slot.
    fn decide(&mut self, place: Coordinates) -> u8 {
        if !self.frontier.contains(&Some(place)) {
            *self.frontier.iter_mut().find(|held| held.is_none()).expect("a slot is free") = Some(place);
        }
        self.undecided[place.0 * self.board.width + place.1] -= 1;
        self.slot(place)
    }

    fn finish_square(&mut self, place: Coordinates) {
        let slot = self.slot(place);
        self.frontier[usize::from(slot)] = None;
        self.surplus += if colour(place) == 0 { 2 } else { -2 };
        let later = neighbours(self.board, place).filter(|other| other.0 > place.0);
        let mut targets: Vec<_> = later.map(|other| self.decide(other)).collect();
        targets.extend(may_end(self.board, place).then(|| self.extra_slot()));

        let choice = |degree, gaining| Choice { leaving: Some((slot, degree)), gaining };
        let mut choices = vec![choice(2, [None, None])];
        for (position, &first) in targets.iter().enumerate() {
            choices.push(choice(1, [Some(first), None]));
            choices.extend(targets[..position].iter().map(|&second| choice(0, [Some(first), Some(second)])));
        }
        self.push(choices);
    }

    fn add_middle_moves(&mut self, share: MiddleMoves) {
        let (near, far, width) = (self.rows, self.rows + 1, self.board.width);
        for centre in 1..width - 1 {
            // Two moves cross at each centre. Those that lean inwards are each other's mirror images.
            let (outer, inner) = if 2 * centre < width { (centre - 1, centre + 1) } else { (centre + 1, centre - 1) };
            let crossing = [[(near, outer), (far, inner)], [(near, inner), (far, outer)]];
            for places in crossing.into_iter().take(if share == MiddleMoves::All { 2 } else { 1 }) {
                let slots = places.map(|place| self.decide(place));
                self.offer(slots);
            }
        }
        for row in near..=if share == MiddleMoves::All { far } else { near } {
            for column in 0..width {
                if may_end(self.board, (row, column)) {
                    let slot = self.decide((row, column));
                    self.offer([slot, self.extra_slot()]);
                }
            }
        }
    }

    fn offer(&mut self, slots: [u8; 2]) {
        self.push(vec![Choice::default(), Choice { leaving: None, gaining: slots.map(Some) }]);
    }

    fn push(&mut self, choices: Vec<Choice>) {
        let units = |test: &dyn Fn(Coordinates) -> bool| {
            let slots = (0..).zip(&self.frontier).filter(|(_, held)| held.is_some_and(test));
            slots.map(|(slot, _)| Degrees::unit(slot)).sum()
        };
        let undecided = |(row, column): Coordinates| self.undecided[row * self.board.width + column];
        self.steps.push(PlanStep {
            choices,
            short_of_moves: [1, 2].map(|moves| units(&|place| undecided(place) < moves)),
            colours: [0, 1].map(|wanted| units(&|place| colour(place) == wanted)),
            surplus: self.surplus,
            most_surplus: if self.board.has_odd_area() { 2 } else { 1 },
        });
    }
}

fn colour((row, column): Coordinates) -> usize {
    (row + column) % 2
}

/// On a board of odd area, both ends have the colour of the corners.
fn may_end(board: Rectangle, place: Coordinates) -> bool {
    !board.closed && (!board.has_odd_area() || colour(place) == 0)
}

fn neighbours(board: Rectangle, (row, column): Coordinates) -> impl Iterator<Item = Coordinates> {
    MOVES.into_iter().filter_map(move |(down, right)| {
        let (row, column) = (row.wrapping_add_signed(down as isize), column.wrapping_add_signed(right as isize));
        (row < board.length && column < board.width).then_some((row, column))
    })
}
