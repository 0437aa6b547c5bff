//! What a maintainer is told about a reading that fell short.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::listed;
use crate::remote::Failure;

pub fn lists_inconsistent() -> Diagnostic {
    let message = "GitHub's lists leave out too much to show that an issue does not exist already";
    Diagnostic::failure("lists-inconsistent", message).help("nothing was written; run again later")
}

pub fn item_unreadable(skipped: &[String]) -> Diagnostic {
    let message = format!("skipped what GitHub could not produce: {}", listed(skipped));
    Diagnostic::notice("item-unreadable", message)
        .help("later runs try again; if it lasts, report it to GitHub Support")
}

pub fn scan_incomplete(failure: Option<&Failure>, is_brief: bool) -> Diagnostic {
    Diagnostic::notice("scan-incomplete", because("not all recent changes were read", failure))
        .help(remedy(is_brief))
}

pub fn sweep_unfinished(failure: Option<&Failure>, is_brief: bool) -> Diagnostic {
    let message = "not all issues were reread, so older seeds may still lack their label";
    Diagnostic::notice("sweep-unfinished", because(message, failure)).help(remedy(is_brief))
}

fn because(message: &str, failure: Option<&Failure>) -> String {
    failure.map_or(message.to_owned(), |failure| format!("{message}: {failure}"))
}

fn remedy(is_brief: bool) -> &'static str {
    if is_brief {
        "a dry run reads only a few pages; set `full-scan` to read more"
    } else {
        "nothing to do; later runs read the rest"
    }
}
