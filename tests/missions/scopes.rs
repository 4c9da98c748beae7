//! A mod's files see its own names first, and what it leaves out of a shipped file breaks nothing.

use duskwalk::content::files::{Owners, Scope};
use duskwalk::content::{Blueprint, Content, Data, Difficulty, Id, Layer, Seed, Source};
use duskwalk::game::{Action, Game, Outset, Vision};
use duskwalk::save::{Fate, Replay, Saved, Saves};
use duskwalk::session::Session;

use crate::scripted::modded;
use crate::support::{folder, run};

/// The thieves and the campaigns, which a mod that does not replace them must leave as they are.
pub fn cast(content: &Content) -> Vec<Id> {
    let thieves = content.thieves.iter().map(|(_, thief)| thief.id.clone());
    thieves.chain(content.campaigns.iter().map(|(_, campaign)| campaign.id.clone())).collect()
}

fn first_map<'a>(content: &'a Content, campaign: &str) -> &'a Blueprint {
    &content.maps[content.campaign(Some(&Id::new(campaign))).stages[0].map.as_ref().unwrap()]
}

#[test]
fn a_name_that_the_game_has_for_another_sort_means_the_mods_own_in_its_files_alone() {
    let den = r#"Map(rows: ["@o>"], legend: { 'o': "Table" }, objective: [Take("table")])"#;
    let top = folder(&[
        ("inn/items/mine.ron", r#"[(id: "table", like: "goblet", worth: 35)]"#),
        ("inn/monsters/mine.ron", r#"[(id: "joiner", like: "guard", holds: ["table"])]"#),
        ("inn/maps/den.ron", den),
        ("loose.ron", r#"Map(rows: ["@o>"], legend: { 'o': "table" })"#),
    ]);
    let (content, told) = Data::new(Some(&top.path().join("inn"))).check(None);
    assert!(!told.has_errors() && told.to_string().contains("this one is \"table (inn)\""), "{told}");
    let content = content.unwrap();
    assert_eq!(cast(&content), cast(&Content::shipped()));
    assert_eq!(content.monsters[content.monsters.named("joiner").unwrap()].holds, [Id::new("table (inn)")]);

    let map = |path: &str| Source::read(&top.path().join(path)).unwrap().playable_map(&content).unwrap();
    assert_eq!(content.worth(map("inn/maps/../maps/den.ron").items[0].1), 35);
    assert!(map("loose.ron").items.is_empty());
}

#[test]
fn two_mods_with_the_same_names_and_glyphs_each_play_their_own_and_so_do_their_saves() {
    let files = ["a", "b", "c"].into_iter().flat_map(|name| {
        let about = format!(r#"[(id: "imp", like: "guard", glyph: 'Ж', about: "Of {name}.")]"#);
        let yard = format!(r#"Map(name: "Yard {name}", rows: ["@>#Ж"])"#);
        let tale = r#"(stages: [(id: "only", map: "yard")])"#.to_owned();
        let all = [("monsters/imp.ron", about), ("maps/yard.ron", yard), ("campaigns/tale.ron", tale)];
        let sequel = [
            ("mod.ron", r#"(needs: ["b"])"#.to_owned()),
            ("campaigns/sequel.ron", r#"(like: "tale")"#.to_owned()),
        ];
        let own = if name == "c" { sequel.to_vec() } else { all.to_vec() };
        own.into_iter().map(move |(path, text)| (format!("{name}/{path}"), text))
    });
    let files: Vec<_> = files.collect();
    let top = folder(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))));
    let data = Data::of(["a", "b", "c"].map(|name| Layer::open(&top.path().join(name))).into());
    let content = data.content().unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let carried = Content::from_sources(&content.sources).unwrap();
    for content in [&*content, &carried] {
        for (campaign, name) in [("tale", "a"), ("tale (b)", "b"), ("sequel", "b")] {
            let map = first_map(content, campaign);
            assert_eq!(map.name.as_str(), format!("Yard {name}"));
            assert_eq!(content.monsters[map.monsters[0].kind].about.as_str(), format!("Of {name}."));
        }
    }
    let listed = data.maps().into_iter().filter(|file| file.is_modded());
    let imps = listed.map(|file| file.read().unwrap().map(&content).unwrap().monsters[0].kind);
    assert_eq!(Vec::from_iter(imps.map(|kind| content.monsters[kind].id.as_str())), ["imp (b)", "imp"]);
}

#[test]
fn a_game_with_clashing_ids_is_saved_replayed_and_scored_as_its_own_once_the_mods_are_gone() {
    let imp = |blow| format!(r#"[(id: "imp", like: "guard", habits: [Strikes({blow})])]"#);
    let yard = r#"Map(rows: ["@*.....>", "........"], monsters: [(kind: "imp", at: (3, 1), facing: West)])"#;
    let top = folder(&[
        ("a/monsters/imp.ron", &imp(1)),
        ("b/monsters/imp.ron", &imp(99)),
        ("b/maps/yard.ron", yard),
        ("b/campaigns/tale.ron", r#"(stages: [(id: "only", map: "yard")])"#),
    ]);
    let content =
        Data::of(["a", "b"].map(|name| Layer::open(&top.path().join(name))).into()).content().unwrap();
    let outset = Outset { campaign: Some(Id::new("tale")), ..Outset::default() };
    let home = folder(&[]);
    let saves = Saves::new(home.path());
    let mut session = Session::begin(Game::set_out(&content, &outset, Vision::default()), &saves, || {});
    session.act(Action::Wait).unwrap();
    session.save().unwrap();
    drop((session, top));

    let mut session = Session::resume(saves.games()[0].open().unwrap(), || {});
    let health = session.view().thief.health;
    let blow = (0..30).find(|_| session.act(Action::Wait).is_ok() && session.view().thief.health < health);
    assert!(blow.is_some() && session.view().run.ending().is_some(), "one blow of b's imp ends it");
    drop(session);

    let [score] = &saves.scored().unwrap()[..] else { panic!("there is one score") };
    assert_eq!(score.fate, Fate::Slain("imp (b)".to_owned().into()));
    assert_eq!(score.met, [Id::new("imp (b)")]);
    assert!(score.mods.iter().map(|name| name.as_str()).eq(["a", "b"]));
    let end = Replay::read(&saves.replay(score.name.as_str())).unwrap().verify().unwrap();
    assert_eq!(end.view().content.monsters[end.world().crowd.all()[0].kind].id, Id::new("imp (b)"));
}

#[test]
fn a_glyph_that_the_game_has_is_the_mods_own_in_its_maps_and_rooms() {
    let content = modded(&[
        ("terrain/mine.ron", r#"[(id: "moss", like: "floor", glyph: '+')]"#),
        // The shipped maps draw the guard by a glyph that this one lacks.
        ("monsters/mine.ron", r##"[(id: "guard", look: (symbol: 'x', colour: "#ffffff"), senses: [])]"##),
        ("rooms/mine.ron", r#"[(id: "bank", rows: ["+.", ".."])]"#),
        ("maps/bank.ron", r#"Map(rows: ["@+>"])"#),
        ("campaigns/walk.ron", r#"(stages: [(id: "only", map: "bank")])"#),
    ]);
    let moss = content.terrain.named("moss").unwrap();
    assert!(first_map(&content, "walk").terrain.iter().any(|(_, &kind)| kind == moss));
    assert!(content.rooms[content.rooms.named("bank").unwrap()].legend.values().eq([&Id::new("moss")]));
    for file in Data::default().maps() {
        let source = file.read().unwrap();
        assert!(source.map(&content).unwrap() == source.map(&Content::shipped()).unwrap(), "{}", file.path);
    }
}

#[test]
fn any_shipped_file_can_be_emptied_and_what_names_its_definitions_still_loads() {
    let shipped = Content::shipped();
    let lists = shipped.sources.iter().map(|file| file.path.as_str());
    let lists = lists
        .filter(|path| path.contains('/') && !path.starts_with("campaigns/") && !path.starts_with("maps/"));
    let content = modded(&Vec::from_iter(lists.map(|path| (path, "[]"))));
    assert_eq!(content.campaigns.iter().count(), shipped.campaigns.iter().count());
    assert!(content.tools.iter().all(|(_, tool)| tool.price.get() == 0), "what is left out is not sold");
    assert!(content.twists.iter().count() < shipped.twists.iter().count());
    Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default());
}

#[test]
fn check_and_add_list_what_a_mod_replaces() {
    let top = folder(&[
        (
            "m/monsters/mine.ron",
            r#"[(id: "guard", like: "guard", about: "Big."), (id: "hound", like: "guard")]"#,
        ),
        ("m/contracts/fence.ron", "[]"),
        ("m/maps/gatehouse.ron", r#"(rows: ["@>"])"#),
    ]);
    for (_, out, err) in ["check m", "mods add m"].map(|command| run(top.path(), command)) {
        for words in [
            "changes \"guard\" of monsters/",
            "replaces \"hound\" of monsters/",
            "replaces contracts/fence.ron, and leaves out \"",
            "replaces maps/gatehouse.ron",
        ] {
            assert!(out.contains(words) || err.contains(words), "{words} is not in: {out}{err}");
        }
    }
}

#[test]
fn a_campaign_is_like_another_with_more_stages_and_rules_that_stay_in_it() {
    let content = modded(&[
        ("maps/a.ron", r#"(rows: ["@>"])"#),
        ("maps/b.ron", r#"(rows: ["@.>"])"#),
        (
            "campaigns/z.ron",
            r#"(name: "Z", about: "Far.", rules: (dash_cells: 7), stages: [(id: "1", map: "a")])"#,
        ),
        ("campaigns/y.ron", r#"Campaign(like: "z", rules: (difficulties: (normal: (health: 17))))"#),
        ("campaigns/short.ron", r#"(like: "short", more: (endings: [(name: "Mine", text: "So.")]))"#),
    ]);
    let (shipped, [y, short]) = (Content::shipped(), ["y", "short"].map(Id::new));
    assert_eq!(content.rules, shipped.rules);
    assert_eq!(
        [&content.campaign(Some(&y)).name, &content.campaign(Some(&y)).about].map(|it| it.as_str()),
        ["y", "Far."]
    );
    assert_eq!(
        content.campaign(Some(&short)).endings.len(),
        shipped.campaign(Some(&short)).endings.len() + 1
    );

    let game = Game::set_out(&content, &Outset { campaign: Some(y), ..Outset::default() }, Vision::default());
    let saved = Saved::parse(&Source::new("save.ron", &Session::new(game).saved().text())).unwrap();
    let session = Session::from(saved);
    assert_eq!((session.view().content.rules.dash_cells.get(), session.view().thief.max_health), (7, 17));

    let wrong = folder(&[(
        "campaigns/x.ron",
        "(like: \"short\",\n rules: (dash_cels: 4),\n more: (stages: [(id: \"far\", map: \"nowhere\")]))",
    )]);
    let told = Data::new(Some(wrong.path())).content().unwrap_err().to_string();
    for words in
        ["x.ron:2:10: error", "`dash_cells`", "x.ron:3:23: error: the stage \"far\" cannot be reached"]
    {
        assert!(told.contains(words), "{words} is not in: {told}");
    }
}

#[test]
fn names_are_qualified_however_they_are_quoted_and_words_are_left_alone() {
    let owned = |name| Owners::from([(Id::new(name), Id::new("m"))]);
    let scope = Scope { names: owned("imp"), maps: owned("den"), ..Scope::default() };
    let text = r###"(glyph: '"', id: "Imp", /* "imp" */ about: "imp", rows: ["imp"], // it's "imp"
            when: Down(r#"imp"#), map: Some("den"), floor: "den", say: "\"imp\"", é: {"imp": '\''})"###;
    let applied = r###"(glyph: '"', id: "Imp (m)", /* "imp" */ about: "imp", rows: ["imp"], // it's "imp"
            when: Down("imp (m)"), map: Some("den (m)"), floor: "den", say: "\"imp\"", é: {"imp (m)": '\''})"###;
    assert_eq!(scope.apply(text), applied);
    for (end, _) in text.char_indices() {
        assert!(scope.apply(&text[..end]).len() >= end.saturating_sub(3));
    }
}
