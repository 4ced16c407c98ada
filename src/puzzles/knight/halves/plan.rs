//! Which moves belong to a half, the order in which they are chosen, and the slots of the squares.

use super::capacity::capacity;
use super::layout::{Coordinates, Layout, Role, colour};
use super::state::{Degrees, PathEnd, SLOTS};

/// Which of the moves within the middle rows, and which of the ends there, a half chooses.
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
    /// Whether the square is an end of a tour that has no extra square.
    is_end: bool,
}

/// What a choice adds to the paths.
pub(super) enum Link {
    Nothing,
    /// A piece of path between two squares.
    Between([PathEnd; 2]),
    /// A piece of path from a square to an end of the tour.
    ToEnd(PathEnd),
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

    /// The piece of path that it adds, given the degrees afterwards.
    pub fn link(&self, after: Degrees) -> Link {
        let [first, second] = self.gaining.map(|slot| slot.map(|slot| PathEnd { slot, is_tip: after.get(slot) == 2 }));
        let leaving = self.leaving.map(|(slot, _)| PathEnd { slot, is_tip: true });
        match (first, second.or(leaving)) {
            (Some(end), _) | (None, Some(end)) if self.is_end => Link::ToEnd(end),
            (Some(first), Some(second)) => Link::Between([first, second]),
            _ => Link::Nothing,
        }
    }
}

/// Either a square gets the moves that it lacks, or one move in the middle is taken or left.
pub(super) struct PlanStep {
    pub choices: Vec<Choice>,
    /// Whether the states before it have a loose tip.
    pub has_loose_tip: bool,
    /// The [`capacity`] of the table after it.
    pub size: f64,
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
pub(super) struct Plan<'a> {
    pub steps: Vec<PlanStep>,
    layout: &'a Layout,
    /// The rows before the middle ones.
    rows: usize,
    /// A hole has a slot too, whose degree stays 0.
    frontier: Vec<Option<Coordinates>>,
    /// For each square, how many of its choices no step has decided.
    undecided: Vec<usize>,
    surplus: i32,
    /// How many of the given ends no step has come to.
    ends_ahead: usize,
    /// What the given ends so far add to the surplus, and which colours the other ends so far may have.
    given_surplus: i32,
    offered_colours: [bool; 2],
}

impl<'a> Plan<'a> {
    pub fn new(layout: &'a Layout, rows: usize, share: MiddleMoves) -> Self {
        let width = layout.width;
        let places = |rows| (0..rows * width).map(move |index| (index / width, index % width));
        let mut plan = Self {
            steps: Vec::new(),
            layout,
            rows,
            frontier: places(2).map(Some).collect(),
            undecided: places(rows + 2).map(|place| layout.choices_at(place)).collect(),
            surplus: 0,
            ends_ahead: layout.given_ends,
            given_surplus: 0,
            offered_colours: [false; 2],
        };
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

    /// The mask of the frontier's places that pass a test.
    pub fn units(&self, test: impl Fn(Coordinates) -> bool) -> u32 {
        let slots = (0..).zip(&self.frontier).filter(|(_, held)| held.is_some_and(&test));
        slots.map(|(slot, _)| Degrees::unit(slot)).sum()
    }

    /// The mask of the extra square, if there is one.
    pub fn extra_unit(&self) -> u32 {
        self.extra_slot().map_or(0, Degrees::unit)
    }

    fn slot(&self, place: Coordinates) -> u8 {
        self.frontier.iter().position(|&held| held == Some(place)).expect("the square is in the frontier") as u8
    }

    fn extra_slot(&self) -> Option<u8> {
        self.layout.has_extra_square.then_some(self.frontier.len() as u8)
    }

    /// Notes that one choice of the square is being decided, and gives its slot.
    fn decide(&mut self, place: Coordinates) -> u8 {
        self.undecided[place.0 * self.layout.width + place.1] -= 1;
        self.slot(place)
    }

    fn finish_square(&mut self, place: Coordinates) {
        let (slot, role, mut targets) = (self.slot(place), self.layout.role(place), Vec::new());
        self.frontier[usize::from(slot)] = None;
        for other in self.layout.leaps(place).filter(|other| other.0 > place.0) {
            if !self.frontier.contains(&Some(other)) {
                *self.frontier.iter_mut().find(|held| held.is_none()).expect("a slot is free") = Some(other);
            }
            if self.layout.is_move([place, other]) {
                targets.push(Some(self.decide(other)));
            }
        }
        let through = |degree, gaining| Choice { leaving: Some((slot, degree)), gaining, is_end: false };
        if role == Role::Hole {
            return self.push(vec![through(0, [None, None])], None);
        }
        self.surplus += if colour(place) == 0 { 2 } else { -2 };
        let mut choices = Vec::new();
        if role != Role::End {
            choices.push(through(2, [None, None]));
            for (position, &first) in targets.iter().enumerate() {
                choices.push(through(1, [first, None]));
                choices.extend(targets[..position].iter().map(|&second| through(0, [first, second])));
            }
        }
        if role != Role::Inner {
            let extra = self.extra_slot();
            let ending = |degree, gaining| Choice { is_end: extra.is_none(), ..through(degree, gaining) };
            choices.push(ending(1, [extra, None]));
            choices.extend(targets.iter().map(|&first| ending(0, [first, extra])));
        }
        self.push(choices, Some(place));
    }

    fn add_middle_moves(&mut self, share: MiddleMoves) {
        let (near, far, layout) = (self.rows, self.rows + 1, self.layout);
        for centre in 1..layout.width - 1 {
            // Two moves cross at each centre. Those that lean inwards are each other's mirror images.
            let (outer, inner) =
                if 2 * centre < layout.width { (centre - 1, centre + 1) } else { (centre + 1, centre - 1) };
            let crossing = [[(near, outer), (far, inner)], [(near, inner), (far, outer)]];
            let own = crossing.into_iter().take(if share == MiddleMoves::All { 2 } else { 1 });
            for places in own.filter(|&places| layout.is_move(places)) {
                let gaining = places.map(|place| Some(self.decide(place)));
                self.push(vec![Choice::default(), Choice { gaining, ..Choice::default() }], None);
            }
        }
        for row in near..=if share == MiddleMoves::All { far } else { near } {
            for place in (0..layout.width).map(|column| (row, column)) {
                if let role @ (Role::MayEnd | Role::End) = layout.role(place) {
                    let (slot, extra) = (self.decide(place), self.extra_slot());
                    let ending = Choice { leaving: None, gaining: [Some(slot), extra], is_end: extra.is_none() };
                    self.push(
                        [ending].into_iter().chain((role == Role::MayEnd).then(Choice::default)).collect(),
                        Some(place),
                    );
                }
            }
        }
    }

    /// For each way that the ends so far can lie, the excess of the first colour's degrees in the frontier, and the
    /// number of tips that are no squares: the extra square's, or a loose tip's missing mate.
    fn cases_of_ends(&self) -> Vec<(i32, usize)> {
        let (given, [first, second]) = (self.layout.given_ends, self.offered_colours);
        // The surplus and the number of the ends that are not given.
        let mut free = vec![(0, 0)];
        free.extend(first.then_some((1, 1)));
        free.extend(second.then_some((-1, 1)));
        // Two such ends have one colour on an odd board, and otherwise differ.
        if given == 0 && self.layout.is_odd {
            free.extend(first.then_some((2, 2)));
            free.extend(second.then_some((-2, 2)));
        } else if given == 0 && first && second {
            free.push((0, 2));
        }
        let met = given - self.ends_ahead;
        free.into_iter()
            .map(|(surplus, ends)| (self.given_surplus + surplus - self.surplus, (met + ends) % 2))
            .collect()
    }

    /// Adds a step. It decides whether `square` is an end.
    fn push(&mut self, choices: Vec<Choice>, square: Option<Coordinates>) {
        let layout = self.layout;
        let has_loose_tip = !layout.has_extra_square && layout.given_ends - self.ends_ahead == 1;
        match square.map(|place| (layout.role(place), colour(place))) {
            Some((Role::End, colour)) => {
                self.ends_ahead -= 1;
                self.given_surplus += if colour == 0 { 1 } else { -1 };
            }
            Some((Role::MayEnd, colour)) => self.offered_colours[colour] = true,
            _ => {}
        }
        let undecided = |(row, column): Coordinates| self.undecided[row * layout.width + column];
        let is_square = |place| layout.role(place) != Role::Hole;
        let degrees = |place| 2 - undecided(place).min(2)..=(layout.choices_at(place) - undecided(place)).min(2);
        let squares = self.frontier.iter().flatten().copied().filter(|&place| is_square(place));
        let of_colour = |wanted| squares.clone().filter(move |&place| colour(place) == wanted).map(degrees);
        self.steps.push(PlanStep {
            choices,
            has_loose_tip,
            size: capacity([0, 1].map(of_colour), &self.cases_of_ends()),
            short_of_moves: [1, 2].map(|moves| self.units(|place| is_square(place) && undecided(place) < moves)),
            colours: [0, 1].map(|wanted| self.units(|place| colour(place) == wanted)),
            surplus: self.surplus,
            most_surplus: if layout.is_odd { 2 - self.ends_ahead as i32 } else { 1 },
        });
    }
}
