//! The docs that follow from the Rust types stay true to them.

use std::fs;

use ace_growth::fixture::Fixture;
use ace_growth::problem::Problem;
use strum::VariantNames;

#[test]
fn every_diagnostic_has_an_entry_with_a_remedy_and_no_entry_is_stale() {
    let page = fs::read_to_string("docs/troubleshooting.md").unwrap();
    let entries: Vec<_> =
        page.split("\n### `").skip(1).filter_map(|entry| entry.split_once('`')).collect();

    let documented: Vec<_> =
        entries.iter().map(|&(code, _)| code).filter(|&code| code != "usage").collect();
    assert_eq!(documented, Problem::VARIANTS);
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
