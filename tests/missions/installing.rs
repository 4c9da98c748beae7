//! Whatever is done with the `mods` commands, the game starts whole and nobody's file is lost.

use std::collections::BTreeSet;
use std::fs;

use duskwalk::check::Installer;
use duskwalk::content::mods::Installed;
use duskwalk::content::{Content, Layer, write_atomically};
use duskwalk::tui::{Context, Depth, Title};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::packing::{assert_run, write_zip};
use crate::scopes::cast;
use crate::support::{Driver, duskwalk, folder, run};

const IMP: &str = r#"[(id: "imp", like: "guard")]"#;
const YARD: &str = r#"Map(rows: ["@>"])"#;

#[test]
fn mods_with_awkward_names_come_and_go_in_any_order_and_the_game_starts_whole() {
    let names = ["st.ann", "st.bede", "ST.ANN", "a b", "a-b", "Ж", "x\"(y)", ".."];
    let parts = [
        ("monsters/mine.ron", r#"[(id: "imp", like: "guard", glyph: 'Ж')]"#),
        ("monsters/more.ron", r#"[(id: "elf", like: "imp")]"#),
        ("items/mine.ron", r#"[(id: "door", like: "goblet", glyph: '#')]"#),
        ("tools/mine.ron", r#"[(id: "imp", like: "pebble")]"#),
        ("twists/keep.ron", "[]"),
        ("Maps/den.ron", r#"Map(rows: ["@>#i"], legend: { 'i': "imp" })"#),
        ("maps/broken.ron", "Map("),
        ("campaigns/tale.ron", r#"(stages: [(id: "1", map: "yard")])"#),
    ];
    let (top, mut rng) = (folder(&[]), Xoshiro256PlusPlus::seed_from_u64(23));
    let (gate, installed) = (Installer::new(top.path(), Vec::new()), Installed::of(top.path()));
    let (mut expected, mut refusals, shipped) = (BTreeSet::<String>::new(), 0, cast(&Content::shipped()));
    for step in 0..20 {
        let name = *names.choose(&mut rng).unwrap();
        let is_done = if step % 4 == 3 {
            let name = expected.first().cloned().unwrap_or_default();
            gate.remove(&name).is_ok() && expected.remove(&name)
        } else {
            let manifest = format!("(name: {name:?})");
            let own = parts.iter().copied().filter(|_| rng.random_ratio(1, 4));
            let source =
                folder(&Vec::from_iter(own.chain([("mod.ron", &*manifest), ("maps/yard.ron", YARD)])));
            gate.add(source.path()).map(|_| expected.insert(name.to_lowercase())).is_ok()
        };
        refusals += usize::from(!is_done);
        let data = duskwalk::content::Data::of(installed.layers());
        let content = data.content().unwrap_or_else(|mistakes| panic!("step {step}: {mistakes}"));
        assert_eq!(BTreeSet::from_iter(data.mods().iter().map(|layer| layer.id().to_string())), expected);
        assert!(shipped.iter().all(|id| cast(&content).contains(id)), "step {step}");
        for map in data.maps().iter().filter(|map| map.is_modded()) {
            map.read().unwrap().playable_map(&content).unwrap_or_else(|why| panic!("step {step}: {why}"));
        }
    }
    assert!((3..15).contains(&refusals), "{refusals} refusals: the steps try too little");
}

#[test]
fn a_mod_that_another_uses_without_saying_so_is_neither_removed_nor_hollowed_out() {
    let top = folder(&[
        ("zoo/monsters/imp.ron", IMP),
        ("new/zoo/maps/yard.ron", YARD),
        ("den/maps/den.ron", r#"Map(rows: ["@>#i"], legend: { 'i': "imp" })"#),
    ]);
    let top = top.path();
    assert_run(top, "mods add zoo", 0, "Installed zoo");
    assert_run(top, "mods add den", 0, "Installed den");
    assert_run(top, "mods remove zoo", 1, "den needs zoo");
    assert_run(top, "mods add new/zoo", 1, "with it installed, den would not load");
    assert_run(top, "mods add zoo", 0, "Installed zoo, in place of zoo");
}

#[test]
fn a_mod_hears_of_its_own_clashes_but_not_of_other_mods_warnings() {
    let top =
        folder(&[("old/rules.ron", "(dogged: true, dash_cells: 5)"), ("new/rules.ron", "(dash_cells: 6)")]);
    assert!(run(top.path(), "mods add old").2.contains("`dogged`"));
    for command in ["check new", "mods pack new new.zip", "mods add new"] {
        let (status, _, told) = run(top.path(), command);
        assert!(status == 0 && told.contains("both set `dash_cells`"), "{command}: {told}");
        assert!(!told.contains("`dogged`"), "{command}: {told}");
    }
}

#[test]
fn an_installed_mod_that_does_not_load_is_set_aside_and_can_be_removed() {
    let top = folder(&[("mods/fine/maps/yard.ron", YARD)]);
    write_zip(
        &top.path().join("mods/stale.zip"),
        [("monsters/imp.ron".to_owned(), "[(id: \"imp\", like: \"gone\")]")],
    );
    let (status, floor, told) = run(top.path(), "generate --seed 1 --floor 1");
    assert!(status == 0 && floor.contains("rows") && told.contains("\"stale\" does not load"), "{told}");

    let context =
        Context::new(Installed::of(top.path()).data(), top.path().to_owned(), Depth::TrueColour).unwrap();
    let mut screen = Driver::new(Title::new(&context), context);
    screen.shows("\"stale\" does not load").press("Esc u").shows("fine").shows("set aside");
    screen.press("Down Enter").shows("\"gone\"").press("y").shows("Removed stale").lacks("set aside");
}

#[test]
fn folders_that_differ_after_a_dot_are_two_mods_and_adds_at_once_lose_nothing() {
    let names = ["v1.0", "v1.1", "v1-0", "v1_0"];
    let top = folder(&[]);
    let adds = names.map(|name| {
        write_atomically(&top.path().join(name).join("maps/yard.ron"), YARD).unwrap();
        let mut add = duskwalk(top.path());
        add.args(["mods", "add"])
            .arg(top.path().join(name))
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap()
    });
    assert!(adds.into_iter().all(|mut add| add.wait().unwrap().success()));
    assert_eq!(Installed::of(top.path()).layers().len(), names.len());
}

#[cfg(unix)]
#[test]
fn an_odd_path_works_or_is_refused_before_anything_is_written() {
    let long = format!("long/maps/{}.ron", "a".repeat(200));
    let top = folder(&[("it's mine/maps/Part 2: Roof.ron", YARD), (&long, YARD)]);
    assert_run(top.path(), "mods add long", 1, "over 200 bytes long");
    assert!(!top.path().join("mods").exists());
    for typed in ["~/it's mine", "\"~/it's mine\" ", r"'~/it'\''s mine'", r"~/it\'s\ mine "] {
        let output =
            duskwalk(top.path()).env("HOME", top.path()).args(["mods", "add", typed]).output().unwrap();
        assert!(output.status.success(), "{typed}: {}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(Installed::of(top.path()).data().file("maps/Part 2: Roof.ron").is_some());
}

#[test]
fn check_pack_and_add_agree_on_a_broken_map_and_on_files_that_are_not_read() {
    let top = folder(&[
        ("torn/maps/a.ron", "Map(rows: [\"@>\""),
        ("needy/mod.ron", "(needs: [\"nobody\"])"),
        ("needy/maps/a.ron", YARD),
        ("astray/mod.ron", "()"),
        ("astray/Maps/a.ron", YARD),
        ("astray/map/b.ron", YARD),
        ("astray/imp.ron", IMP),
    ]);
    let flat = [("mod.ron", "()"), ("a.ron", YARD)];
    write_zip(&top.path().join("flat.zip"), flat.map(|(path, text)| (format!("x/y/{path}"), text)));
    for (name, status, words) in [
        ("torn", 1, &["a.ron:1:"][..]),
        ("needy", 1, &["it needs the mod \"nobody\""]),
        ("astray", 0, &["map/b.ron: warning", "folder `maps`", "imp.ron: warning", "folder `monsters`"]),
        ("flat.zip", 1, &["flat.zip/a.ron: warning", "folder `maps`", "nothing here"]),
    ] {
        for command in
            [format!("check {name}"), format!("mods pack {name} out.zip"), format!("mods add {name}")]
        {
            let (exit, _, told) = run(top.path(), &command);
            assert!(exit == status && words.iter().all(|it| told.contains(it)), "{command}: {exit}\n{told}");
            assert!(!told.contains("Maps/a.ron"), "{command}: {told}");
        }
    }
}

#[test]
fn packing_keeps_the_papers_and_replaces_only_an_earlier_pack_of_that_mod() {
    let manifest = r#"(author: "Ann", license: "MIT", url: "https://example.org")"#;
    let kept = ["README.md", "LICENSE", "shots/yard.png"];
    let top = folder(&[("m/mod.ron", manifest), ("m/maps/yard.ron", YARD), ("m/notes.txt", "")]);
    let (top, zip) = (top.path(), top.path().join("out.zip"));
    kept.iter().for_each(|path| write_atomically(&top.join("m").join(path), [0xff, 0]).unwrap());
    for _ in 0..2 {
        assert_run(top, "mods pack m out.zip", 0, "Packed m");
    }
    assert_run(top, "mods add out.zip", 0, "Installed m");
    assert_run(top, "mods list", 0, "m  by Ann  MIT  https://example.org");
    let mut installed = zip::ZipArchive::new(fs::File::open(top.join("mods/mod-m.zip")).unwrap()).unwrap();
    assert!(
        installed.len() == 5
            && kept.iter().all(|path| installed.by_name(path).is_ok_and(|it| it.size() == 2))
    );

    for others in [
        &[("holiday.jpg", "")][..],
        &[("mod.ron", "(name: \"n\")")],
        &[("mod.ron", "(name: \"m\")"), ("tax.pdf", "")],
    ] {
        write_zip(&zip, others.iter().map(|&(path, text)| (path.to_owned(), text)));
        let before = fs::read(&zip).unwrap();
        assert_run(top, "mods pack m out.zip", 1, "is not a mod to replace");
        assert_eq!(fs::read(&zip).unwrap(), before);
    }
}

#[test]
fn names_in_an_old_code_page_stay_apart_and_litter_is_ignored() {
    let top = folder(&[]);
    let zip = top.path().join("my.zip");
    let files =
        [("maps/ZZ1.ron", YARD), ("maps/ZZ2.ron", YARD), ("mod.ron:Zone.Identifier", "[ZoneTransfer]")];
    write_zip(&zip, files.map(|(path, text)| (path.to_owned(), text)));
    let mut bytes = fs::read(&zip).unwrap();
    for at in 0..bytes.len() - 2 {
        if bytes[at..].starts_with(b"ZZ") {
            bytes[at + 2] += 0x60;
            bytes[at] = 0x8f;
        }
    }
    fs::write(&zip, bytes).unwrap();
    let (_, packed) = Layer::open(&zip).packed().unwrap();
    assert_eq!(packed.files("maps").len(), 2);
}
