//! Parts that the shipped game does not use, played in a mod.

use std::sync::Arc;

use duskwalk::content::{Content, Difficulty, Id, Perk, Seed, parse_map};
use duskwalk::fov::Algorithm;
use duskwalk::game::{Action, Game, Outset, Refusal, Vision};
use duskwalk::grid::{Dir, Pos};
use duskwalk::levelgen::Itinerary;

use crate::scripted::modded;

fn on_map(content: &Arc<Content>, map: &str, algorithm: Algorithm) -> Game {
    let map = parse_map("map.ron", map, content).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    Game::on_map(content, &map, Difficulty::Normal, Vision { algorithm, ..Vision::default() }).unwrap()
}

#[test]
fn a_sentry_pans_to_and_fro_and_its_beam_follows_as_was_foreseen() {
    let content = modded(&[
        (
            "lights/a.ron",
            r#"[(id: "beam", like: "torch", radius: 6, angle: 20), (id: "spot", like: "beam", facing: West)]"#,
        ),
        (
            "monsters/a.ron",
            r#"[(id: "tower", like: "guard", senses: [], habits: [Pans(eighths: -2, turns: 2), Carries("beam")])]"#,
        ),
    ]);
    let map = r#"(rows: [".......", ".......", ".......", ".......", "@.....>"], lights: [(kind: "spot", at: (2, 4))],
        monsters: [(kind: "tower", at: (3, 3), facing: East)])"#;
    for algorithm in Algorithm::ALL {
        let (mut game, mut facings) = (on_map(&content, map, algorithm), Vec::new());
        for _ in 0..10 {
            let ends = [Dir::East, Dir::NorthEast, Dir::North].map(|dir| Pos::new(3, 3).step(dir).step(dir));
            let foreseen = ends.map(|at| game.view().cell(at).lit_next);
            game.act(Action::Wait).unwrap();
            let facing = game.world().crowd.all()[0].pose.facing;
            let lit = ends.map(|at| game.view().cell(at).lit);
            assert_eq!(
                lit,
                [Dir::East, Dir::NorthEast, Dir::North].map(|dir| dir == facing),
                "{algorithm:?}"
            );
            assert_eq!(lit, foreseen, "{algorithm:?}");
            facings.push(facing.offset());
        }
        let expected =
            [(1, 0), (1, -1), (1, -1), (0, -1), (0, -1), (1, -1), (1, -1), (1, 0), (1, 0), (1, -1)];
        assert_eq!(facings, expected.map(|(x, y)| Pos::new(x, y)));
        assert_eq!([1, 3].map(|x| game.view().cell(Pos::new(x, 4)).lit), [true, false]);
    }
}

#[test]
fn a_tool_for_some_monsters_spares_the_rest() {
    let tool = r#"[(id: "bait", like: "pebble", aim: Thrown(9), effects: [Sleep(radius: 1, turns: 9)], only: ["hound"])]"#;
    let map = r#"(rows: ["@.......>", "........."], kit: ["bait"], monsters: [(kind: "guard", at: (4, 1), facing: East),
        (kind: "hound", at: (7, 0), facing: East), (kind: "guard", at: (7, 1), facing: East)])"#;
    let mut game = on_map(&modded(&[("tools/a.ron", tool)]), map, Algorithm::Sealed);
    let throw = |x| Action::Use { slot: 0, target: Pos::new(x, 0) };
    assert_eq!(game.act(throw(3)).unwrap_err(), Refusal::NoEffect(Id::new("bait")));
    game.act(throw(6)).unwrap();
    assert!(game.world().crowd.all().iter().map(|monster| monster.is_standing()).eq([true, false, true]));
}

#[test]
fn a_twist_stays_in_its_campaign_and_can_be_laid_on_a_drawn_stage() {
    let twist = r#"[(id: "smog", campaigns: ["tale"], perks: [Haze(2)], triggers: [(when: Start, then: [Add("n", 4)])])]"#;
    let content = modded(&[
        ("twists/a.ron", twist),
        ("maps/yard.ron", r#"(rows: ["@.>"])"#),
        ("campaigns/tale.ron", r#"(stages: [(id: "1", map: "yard", twist: "smog")])"#),
    ]);
    let game = Game::set_out(
        &content,
        &Outset { campaign: Some(Id::new("tale")), ..Outset::default() },
        Vision::default(),
    );
    assert_eq!(game.world().script.counter(&Id::new("n")), 4);
    assert!(matches!(game.view().thief.passing[..], [Perk::Haze(_)]));

    let night = |seed| Itinerary { content: &content, campaign: content.campaign(None), seed: Seed(seed) };
    let dealt: Vec<_> =
        (1..60).flat_map(|seed| night(seed).follow(&[], 9)).filter_map(|leg| leg.twist).collect();
    assert!(dealt.len() > 40 && !dealt.contains(&Id::new("smog")));
}
