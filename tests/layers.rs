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
    (&["story", "tui", "editor"], &["game::world", "game.world()", "game().world()"]),
    (&["story", "tui/play", "tui/map"], &["reveal", "Simulation"]),
    (&["bot"], &[".world()", "reveal", "Simulation", "Blueprint", "levelgen"]),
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

/// The folders whose parts still import each other in a circle. Nothing may be added.
const TANGLED: [&str; 7] = ["fov", "content", "content/files", "editor", "tui", "tui/theme", "tui/widgets"];

fn folders(folder: &Path) -> Vec<PathBuf> {
    let inner = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    inner.flat_map(|path| folders(&path).into_iter().chain([path])).collect()
}

/// The files and folders in a folder, each with those beside it that it imports from.
fn imports(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let stem = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let parts: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| stem(path) != "mod")
        .collect();
    let root = if folder.join("mod.rs").exists() { folder.join("mod") } else { folder.with_extension("rs") };
    let root = &files(&root)[0].1;
    // A name that the folder passes on stands for the part that defines it.
    let mut owners = BTreeMap::new();
    for part in parts.iter().map(|path| stem(path)) {
        let prefix = format!("use {part}::");
        owners.extend(named_after(&prefix, root).map(|name| (name.to_owned(), part.clone())));
    }
    owners.extend(parts.iter().map(|path| (stem(path), stem(path))));

    let names: Vec<_> =
        folder.strip_prefix(src()).unwrap().iter().map(|name| name.to_str().unwrap()).collect();
    let absolute = format!("crate::{}::", names.join("::"));
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for part in &parts {
        let used = imports.entry(stem(part)).or_default();
        for (path, code) in files(part) {
            let depth = path.strip_prefix(folder).unwrap().iter().count() - usize::from(stem(&path) == "mod");
            let relative = format!(" {}", "super::".repeat(depth));
            let names = named_after(&relative, &code).chain(named_after(&absolute, &code));
            used.extend(
                names.filter_map(|name| owners.get(name)).filter(|owner| **owner != stem(part)).cloned(),
            );
        }
    }
    imports
}

#[test]
fn no_parts_of_a_folder_import_each_other_in_a_circle() {
    for folder in folders(&src()) {
        let mut imports = imports(&folder);
        // Take away those that import nothing that is left, and only circles remain.
        while let Some(leaf) =
            imports.iter().find(|(_, used)| used.iter().all(|name| !imports.contains_key(name)))
        {
            imports.remove(&leaf.0.clone());
        }
        let is_listed = TANGLED.iter().any(|name| src().join(name) == folder);
        assert!(is_listed || imports.is_empty(), "a circle in {} among {imports:?}", folder.display());
    }
}
