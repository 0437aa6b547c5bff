//! Counts the legs of a `strategy.matrix`, as GitHub expands it.

use std::collections::HashMap;

use super::yaml::Node;

/// GitHub runs no more legs than this, so a larger product need not be spelt out.
const MAX_LEGS: usize = 256;

/// The value that each axis takes in one leg, by the axis's name in lower case.
type Leg<'a> = HashMap<String, Node<'a>>;

/// `None` if an expression decides it.
pub fn has_several_legs(matrix: Node<'_>) -> Option<bool> {
    if matrix.text().is_some() || matrix.entries().any(|(_, value)| value.text().is_some()) {
        return None;
    }
    let rules = |key| matrix.get(key).into_iter().flat_map(Node::items);
    let is_rule = |key: &str| ["include", "exclude"].iter().any(|k| k.eq_ignore_ascii_case(key));

    let mut legs: Vec<Leg<'_>> = Vec::new();
    for (name, axis) in matrix.entries().filter(|(name, _)| !is_rule(name)).take(MAX_LEGS) {
        if legs.is_empty() {
            legs.push(Leg::new());
        }
        if legs.len() * axis.items().count() > MAX_LEGS {
            return Some(true);
        }
        legs =
            legs.iter().flat_map(|leg| axis.items().map(|value| with(leg, name, value))).collect();
    }
    legs.retain(|leg| !rules("exclude").any(|rule| agrees(leg, rule)));

    // An `include` entry extends the legs that it agrees with, and is otherwise a leg of its own.
    let added = rules("include").filter(|&rule| !legs.iter().any(|leg| agrees(leg, rule)));
    Some(legs.len() + added.count() > 1)
}

fn with<'a>(leg: &Leg<'a>, name: &str, value: Node<'a>) -> Leg<'a> {
    let mut leg = leg.clone();
    leg.insert(name.to_ascii_lowercase(), value);
    leg
}

fn agrees(leg: &Leg<'_>, rule: Node<'_>) -> bool {
    rule.entries().all(|(name, wanted)| {
        leg.get(&name.to_ascii_lowercase()).is_none_or(|&value| resembles(value, wanted))
    })
}

/// A value that is itself a mapping is compared by the scalars that the rule names.
fn resembles(value: Node<'_>, wanted: Node<'_>) -> bool {
    value.text() == wanted.text()
        && wanted.entries().all(|(key, part)| value.get(key).and_then(Node::text) == part.text())
}
