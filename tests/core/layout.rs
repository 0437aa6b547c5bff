//! The modules import in one direction: each only from those above it in `lib.rs`.

use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![read(&path)] }).collect()
}

/// The modules that each `crate::name` or `crate::{name, ...}` names.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    source.split("crate::").skip(1).flat_map(|rest| {
        let group = rest.strip_prefix('{').map(|group| group.split_once('}').unwrap().0);
        let paths = group.map_or(vec![rest], |group| group.split(',').collect());
        paths.into_iter().filter_map(|path| path.trim().split(|c: char| !c.is_alphabetic()).next())
    })
}

#[test]
fn no_module_imports_from_one_below_it() {
    let map = fs::read_to_string("src/lib.rs").unwrap();
    let modules: Vec<_> =
        map.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    assert!(modules.len() > 10);

    for (place, module) in modules.iter().enumerate() {
        for source in sources(&Path::new("src").join(module)) {
            let upward = imports(&source).find(|it| modules[place + 1..].contains(it));
            assert_eq!(upward, None, "imported by {module}");
        }
    }
}
