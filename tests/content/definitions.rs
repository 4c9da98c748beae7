//! Mods: how their files lie over the shipped ones, and what is said when they are wrong.

use duskwalk::content::{Content, Data};

pub use crate::support::folder;

pub fn monster(id: &str, fields: &str) -> String {
    format!("[(id: \"{id}\", look: (symbol: 'x', colour: \"#ffffff\"), senses: [], {fields})]")
}

fn load(files: &[(&str, &str)]) -> Result<std::sync::Arc<Content>, String> {
    Data::new(Some(folder(files).path())).content().map_err(|wrong| wrong.to_string())
}

#[test]
fn one_small_file_adds_or_overrides_one_monster() {
    let shipped = Content::shipped().monsters.iter().count();
    let (ghoul, guard) = (monster("Ghoul", ""), monster("guard", "about: \"Blind.\""));
    let content =
        load(&[("monsters/a.ron", &guard), ("monsters/b.RON", &ghoul), ("monsters/.b.ron", "?")]).unwrap();
    assert_eq!(content.monsters.iter().count(), shipped + 1);
    assert_eq!(content.monsters[content.monsters.named("guard").unwrap()].about.as_str(), "Blind.");
    assert!(
        Content { scopes: content.scopes.clone(), ..Content::from_sources(&content.sources).unwrap() }
            == *content
    );
}

#[test]
fn an_edited_copy_replaces_a_shipped_file_and_an_exact_copy_or_a_namesake_does_not() {
    let shipped = Content::shipped();
    let contracts = |id: &str| {
        let text = format!("[(id: \"{id}\", goal: Unseen, gold: 9)]");
        load(&[("contracts/fence.ron", &text)]).unwrap().contracts.iter().count()
    };
    let (_, first) = shipped.contracts.iter().next().unwrap();
    assert_eq!([contracts(first.id.as_str()), contracts("bet")], [1, shipped.contracts.iter().count() + 1]);

    let mut files: Vec<_> = shipped.sources.iter().map(|file| (file.path.as_str(), &*file.text)).collect();
    let copy = Content { sources: shipped.sources.clone(), ..(*load(&files).unwrap()).clone() };
    assert!(copy == *shipped);
    let guard = monster("guard", "about: \"Blind.\"");
    files.push(("monsters/a.ron", &guard));
    let content = load(&files).unwrap();
    assert_eq!(content.monsters[content.monsters.named("guard").unwrap()].about.as_str(), "Blind.");
}

#[test]
fn a_mods_maps_are_listed_beside_the_shipped_ones() {
    let folder = folder(&[("maps/zz-mine.ron", "(name: \"Mine\", rows: [\"@>\"])")]);
    let maps = Data::new(Some(folder.path())).files("maps");
    assert_eq!(maps.len(), Data::default().files("maps").len() + 1);
    assert_eq!(maps.last().unwrap().read().unwrap().map_heading().name.as_str(), "Mine");
}

#[test]
fn every_mistake_in_a_definition_is_told() {
    let wrong = "[\n(id: \"imp\", look: (symbol: 'i', colour: \"red\"),\nsenses: [Sight(angle: 900, lit: 80, dark: 2)],\nhabbits: []),\n]";
    let told = load(&[("monsters/imp.ron", wrong)]).unwrap_err();
    let places: Vec<_> =
        told.lines().filter_map(|line| line.split_once("imp.ron:")?.1.split_once(": ")).collect();
    assert_eq!(
        places.iter().map(|place| place.0).collect::<Vec<_>>(),
        ["2:41", "3:23", "3:33", "4:1"],
        "{told}"
    );
}

#[test]
fn names_and_glyphs_are_verified() {
    for (id, fields, words) in [
        ("imp", "holds: [\"coin\"]", "did you mean \"coins\"?"),
        ("imp", "habits: [Carries(\"lantrn\")]", "no light is called \"lantrn\""),
        ("imp", "glyph: '@'", "'@' is the start"),
        ("imp", "glyph: '\"'", "cannot be written in a map's rows"),
        (" ", "", "an id cannot be empty"),
    ] {
        let told = load(&[("monsters/imp.ron", &monster(id, fields))]).unwrap_err();
        assert!(told.contains("imp.ron:1:") && told.contains(words), "{told}");
    }
    let moss = ("terrain/moss.ron", "[(id: \"moss\", like: \"floor\", glyph: 'Ж')]");
    for (id, fields, words) in
        [("imp", "glyph: 'Ж'", "'Ж' already stands for"), ("moss", "", "already has this name")]
    {
        let told = load(&[moss, ("monsters/imp.ron", &monster(id, fields))]).unwrap_err();
        assert!(told.contains(words), "{told}");
    }
}

#[test]
fn a_data_folder_that_is_not_there_is_refused() {
    let missing = folder(&[]).path().join("nowhere");
    assert!(
        Data::new(Some(&missing)).content().unwrap_err().to_string().contains("cannot read this data folder")
    );
}
