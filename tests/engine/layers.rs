//! The library's top modules import in one direction, so there is no cycle among them.

use std::{collections::BTreeSet, fs, path::Path};

/// A module may use only those before it.
const ORDER: &str = "hash parallel number message error seed random params game solver formats eval agents record arena session train versus \
    practice tbp page";

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => fs::read_to_string(path).unwrap(),
        Err(_) => String::new(),
    }
}

/// The first name of each path that begins with `crate::`, outside comments.
fn imports(source: &str) -> BTreeSet<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let first_word =
        |text: &str| text.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        names.insert(first_word(path));
        let mut depth = 0;
        for (at, symbol) in path.char_indices() {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            if depth <= 0 {
                break;
            } else if depth == 1 && "{,".contains(symbol) {
                names.insert(first_word(&path[at + 1..]));
            }
        }
    }
    names
}

#[test]
fn each_module_uses_only_earlier_ones() {
    let order: Vec<&str> = ORDER.split_whitespace().collect();
    for entry in fs::read_dir("src").unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "bin"].contains(&module) {
            continue;
        }
        let place = order
            .iter()
            .position(|&known| known == module)
            .unwrap_or_else(|| panic!("add {module} to ORDER"));
        let imported = imports(&source_of(&path));
        let later: Vec<_> = order[place + 1..].iter().filter(|&&name| imported.contains(name)).collect();
        assert!(later.is_empty(), "{module} uses {later:?}");
    }
    assert!(
        imports(&source_of(Path::new("src/agents"))).is_superset(&["game", "eval"].map(String::from).into())
    );
}
