//! What the histories expect of ACE, worked out from the guarantees and with none of its code.

pub mod books;
pub mod ledger_text;
pub mod outcomes;
pub mod parentage;
