//! Finding the values that a workspace must write only once: an array that is referenced twice, a large list or
//! word that is referenced twice, and any value that contains itself.

use rustc_hash::FxHashMap;

use crate::runtime::{Fallible, Runtime};
use crate::value::{Array, Cursor, List, Value};

/// A list or word with up to this many items, or sixteen times as many letters, is written again for each reference.
const LARGEST_COPY: usize = 256;

pub struct Shared {
    pub value: Value,
    /// Whether it holds itself, and so has to be made first and filled afterwards.
    pub is_cyclic: bool,
}

#[derive(Default)]
struct Visit {
    /// How many items it has at all depths. `None` while they are being visited.
    size: Option<usize>,
    is_shared: bool,
    is_cyclic: bool,
}

/// A list or an array, with a position in it.
pub enum Container {
    List(Cursor),
    Array(Array, usize),
}

impl Container {
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::List(list) => Some(Self::List(list.cursor())),
            Value::Array(array) => Some(Self::Array(array.clone(), 0)),
            _ => None,
        }
    }

    pub fn next(&mut self) -> Option<Value> {
        match self {
            Self::Array(array, index) => array.get(std::mem::replace(index, *index + 1)),
            Self::List(items) => items.next(),
        }
    }
}

/// A list or array whose items are being visited.
struct Visiting {
    /// The container's identity and value, if it has more than one reference.
    tracked: Option<(usize, Value)>,
    cursor: Container,
    size: usize,
    has_started: bool,
}

impl Visiting {
    /// The next item, or the rest of the list if that is a list that others may hold.
    fn next(&mut self) -> Option<Value> {
        let has_started = std::mem::replace(&mut self.has_started, true);
        match &mut self.cursor {
            Container::List(items) if has_started && items.remainder().is_some_and(List::is_shared) => {
                std::mem::take(items).remainder().cloned().map(Value::from)
            }
            container => container.next(),
        }
    }
}

/// The shared values within `roots`, each after those that it holds.
pub fn find(runtime: &mut Runtime, roots: impl Iterator<Item = Value>) -> Fallible<Vec<Shared>> {
    let mut visits: FxHashMap<usize, Visit> = FxHashMap::default();
    let (mut open, mut finished): (Vec<Visiting>, Vec<(usize, Value)>) = Default::default();
    for root in roots {
        let mut next = Some(root);
        loop {
            runtime.spend(1)?;
            let size = match next {
                Some(value) => enter(value, &mut visits, &mut open, &mut finished),
                None => open.pop().map_or(0, |done| {
                    if let Some((identity, value)) = done.tracked {
                        visits.entry(identity).or_default().size = Some(done.size);
                        finished.push((identity, value));
                    }
                    done.size
                }),
            };
            let Some(parent) = open.last_mut() else { break };
            parent.size = parent.size.saturating_add(size);
            next = parent.next();
        }
        runtime.check_scratch(64 * visits.len())?;
    }
    let shared = finished.into_iter().filter(|(identity, _)| visits[identity].is_shared);
    Ok(shared.map(|(identity, value)| Shared { value, is_cyclic: visits[&identity].is_cyclic }).collect())
}

/// Starts to visit a value, and gives its size. A container that has to be looked into is pushed on `open`, and gives 0.
fn enter(
    value: Value,
    visits: &mut FxHashMap<usize, Visit>,
    open: &mut Vec<Visiting>,
    finished: &mut Vec<(usize, Value)>,
) -> usize {
    let letters = if let Value::Word(word) = &value { word.len() / 16 } else { 0 };
    let identity = value.shared_identity().filter(|_| value.is_container() || letters > LARGEST_COPY);
    if let Some(visit) = identity.and_then(|identity| visits.get_mut(&identity)) {
        visit.is_cyclic |= visit.size.is_none();
        visit.is_shared |= visit.size.is_none_or(|size| size > LARGEST_COPY);
        return visit.size.unwrap_or(usize::MAX);
    }
    let (cursor, size) = match &value {
        Value::List(list) if !list.is_empty() => (Container::List(list.cursor()), 1),
        // A copy of an array is another array, so it and all that holds it count as large.
        Value::Array(array) => (Container::Array(array.clone(), 0), LARGEST_COPY + 1),
        _ => {
            if let Some(identity) = identity {
                visits.insert(identity, Visit { size: Some(letters), ..Visit::default() });
                finished.push((identity, value));
            }
            return 1 + letters;
        }
    };
    visits.extend(identity.map(|identity| (identity, Visit::default())));
    open.push(Visiting { tracked: identity.map(|identity| (identity, value)), cursor, size, has_started: false });
    0
}
