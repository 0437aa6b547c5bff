//! The one sort of the crate.

use std::collections::BinaryHeap;

/// Heapsort, because the standard sorts add some 5 kB of WebAssembly for each type they sort.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BinaryHeap::from_iter(items).into_sorted_vec()
}
