//! Only the shipped game and maps earn feats and medals, and a score names its mods.

use std::sync::Arc;

use duskwalk::content::{Content, Data, Difficulty, Seed, Source, Text};
use duskwalk::game::{Action, Ending, Game, Vision};
use duskwalk::grid::Dir;
use duskwalk::save::{Records, Scored};
use duskwalk::session::Session;
use duskwalk::story::boast;

use crate::players::load;
use crate::support::folder;

#[test]
fn a_night_won_with_a_mod_names_it_and_earns_only_its_own_feats() {
    let top = folder(&[
        ("mod.ron", r#"(name: "Easy Street")"#),
        ("maps/step.ron", r#"(rows: ["@>"])"#),
        ("campaigns/night.ron", r#"(stages: [(id: "1", map: "step")])"#),
        ("feats/mine.ron", r#"[(id: "stroll", about: "Leave.", given: [])]"#),
    ]);
    let content = Data::new(Some(top.path())).content().unwrap();
    let begun = Session::new(Game::in_keep(&content, Seed(1), Difficulty::Normal, Vision::default()));
    let mut session = load(&begun.saved().text());
    session.act(Action::Step(Dir::East)).unwrap();
    assert!(boast(session.view())[0].ends_with("with the mod Easy Street"));

    let scored = Scored::of("night", session.view(), session.view().run.ending().unwrap());
    assert_eq!((&scored.mods, &scored.feats), (&vec![Text::new("Easy Street")], &session.view().run.feats));
    let records = Records::of(&[scored]);
    assert!(records.thieves.is_empty() && records.feats.keys().map(|feat| feat.as_str()).eq(["stroll"]));
}

#[test]
fn a_map_counts_by_its_text_and_not_by_its_name_or_where_it_lies() {
    let shipped = Data::default().maps()[0].read().unwrap();
    let counts = |source: Source, content: &Arc<Content>| {
        let map = source.playable_map(content).unwrap();
        let mut game = Game::on_map(content, &map, Difficulty::Normal, Vision::default()).unwrap();
        game.act(Action::GiveUp).unwrap();
        !Records::of(&[Scored::of("map", game.view(), Ending::Escaped)]).medals.is_empty()
    };
    let borrowed = format!("(name: {:?}, rows: [\"@>\"])", shipped.map_heading().name.as_str());
    let top = folder(&[("maps/mine.ron", &borrowed), ("tweak/rules.ron", "(dash_cells: 8)")]);
    let [only_maps, tweaked] =
        ["", "tweak"].map(|it| Data::new(Some(&top.path().join(it))).content().unwrap());
    assert!(counts(Source::new("copy.ron", &shipped.text.replace('\n', "\r\n")), &only_maps));
    assert!(!counts(Source::read(&top.path().join("maps/mine.ron")).unwrap(), &only_maps));
    assert!(!counts(shipped, &tweaked));
}
