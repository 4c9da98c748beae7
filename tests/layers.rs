//! What each module may know, as `docs/architecture.md` sets it out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: [&str; 16] = [
    "grid", "fov", "polygon", "content", "levelgen", "game", "puzzle", "story", "save", "session", "bot",
    "lab", "check", "editor", "tui", "cli",
];

/// Words that must not appear in the code under a path.
const FORBIDDEN: [(&[&str], &[&str]); 6] = [
    (&["game", "levelgen"], &["std::fs", "std::io", "std::time", "thread"]),
    (&["game"], &["f32", "f64"]),
    (&["content", "story", "save", "session", "bot", "lab", "check", "editor"], &["ratatui", "crossterm"]),
    (&["story", "bot", "tui", "editor"], &["game::world", "game.world()", "game().world()"]),
    (&["story", "tui/play", "tui/map"], &["reveal", "Simulation"]),
    (&["bot"], &["reveal", "Simulation", "Blueprint", "levelgen"]),
];

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The files of a module, each with its code and no comments.
fn files(module: &Path) -> Vec<(PathBuf, String)> {
    let Ok(entries) = fs::read_dir(module) else {
        let path = module.with_extension("rs");
        let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        return vec![(path, code.join("\n"))];
    };
    entries.flat_map(|entry| files(&entry.unwrap().path())).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that follow a prefix such as `crate::`, alone or in braces.
fn named_after<'a>(prefix: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => words(list.split(';').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    })
}

#[test]
fn a_module_uses_only_the_layers_beneath_it() {
    let library = &files(&src().join("lib"))[0].1;
    let declared: BTreeSet<_> = named_after("pub mod ", library).collect();
    assert_eq!(declared, BTreeSet::from(LAYERS), "every module has a layer");
    for (rank, layer) in LAYERS.iter().enumerate() {
        for (path, code) in files(&src().join(layer)) {
            let above = named_after("crate::", &code).find(|name| LAYERS[rank + 1..].contains(name));
            assert_eq!(above, None, "{} reaches above its layer", path.display());
        }
    }
}

#[test]
fn no_module_names_what_it_must_never_know() {
    for (modules, forbidden) in FORBIDDEN {
        for (path, code) in modules.iter().flat_map(|module| files(&src().join(module))) {
            let found = forbidden.iter().find(|word| code.contains(**word));
            assert_eq!(found, None, "in {}", path.display());
        }
    }
}

#[test]
fn no_files_of_a_module_import_each_other_in_a_circle() {
    for module in ["bot", "save", "tui/play"].map(|module| src().join(module)) {
        let files = files(&module);
        let siblings = files.iter().filter(|(path, _)| path.parent() == Some(&module));
        let mut imports: BTreeMap<_, Vec<_>> = siblings
            .map(|(path, code)| {
                (path.file_stem().unwrap().to_str().unwrap(), named_after("super::", code).collect())
            })
            .collect();
        // Take away those that import nothing that is left, and only circles remain.
        while let Some(&leaf) = imports
            .iter()
            .find(|(_, used)| used.iter().all(|name| !imports.contains_key(name)))
            .map(|(name, _)| name)
        {
            imports.remove(leaf);
        }
        assert!(imports.is_empty(), "a circle in {} among {:?}", module.display(), imports.keys());
    }
}
