//! Finds the name that a misspelling was meant to be, for a "did you mean" hint.

/// The candidate that `typed` is most likely a misspelling of. Earlier candidates win ties.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = Some(typed).filter(|typed| typed.len() < 256)?.to_lowercase();
    let length = typed.chars().count();
    let allowed = match length {
        0..=1 | 65.. => return None,
        2..=5 => 1,
        6..=9 => 2,
        _ => 3,
    };
    let initial = typed.chars().next();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() < 256 && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| (1..=allowed).contains(&distance))
        .min_by_key(|&(distance, candidate)| (distance, candidate.chars().next() != initial))
        .map(|(_, candidate)| candidate)
}
