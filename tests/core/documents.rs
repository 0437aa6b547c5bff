//! The docs that follow from the Rust types stay true to them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use ace_growth::fixture::Fixture;

const CONSTRUCTORS: [&str; 5] = ["bad_input", "refusal", "failure", "warning", "notice"];

/// The code in each call of a constructor of `Diagnostic`, in the files under `path`.
fn codes_under(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| codes_under(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let calls = source.split("Diagnostic::").skip(1).filter_map(|call| call.split_once('('));
    let code = |arguments: &str| {
        let literal = arguments.trim_start().strip_prefix('"');
        let literal = literal.unwrap_or_else(|| panic!("{}: a code is no literal", path.display()));
        literal.split('"').next().unwrap().to_owned()
    };
    calls.filter(|(name, _)| CONSTRUCTORS.contains(name)).map(|(_, rest)| code(rest)).collect()
}

#[test]
fn every_diagnostic_has_an_entry_with_a_remedy_and_no_entry_is_stale() {
    let page = fs::read_to_string("docs/troubleshooting.md").unwrap();
    let entries: Vec<_> =
        page.split("\n### `").skip(1).filter_map(|entry| entry.split_once('`')).collect();

    let documented: BTreeSet<_> = entries.iter().map(|&(code, _)| code.to_owned()).collect();
    let mut in_source = codes_under(Path::new("src"));
    // The command line's own, in js/cli.js.
    in_source.insert("usage".to_owned());
    let undocumented: Vec<_> = in_source.difference(&documented).collect();
    let stale: Vec<_> = documented.difference(&in_source).collect();
    assert!(undocumented.is_empty() && stale.is_empty(), "add {undocumented:?}, remove {stale:?}");
    for (code, entry) in entries {
        assert!(entry.contains("**Remedy:**"), "{code}");
    }
}

#[test]
fn the_published_schema_is_the_generated_one() {
    let path = "docs/fixture.schema.json";
    let generated = format!("{:#}\n", schemars::schema_for!(Fixture).as_value());
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "run: UPDATE_SCHEMA=1 cargo test schema"
    );
}
