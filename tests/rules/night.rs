//! What makes a night a squeeze: pockets, the fence's terms, and an opponent who answers the thief's habits.

use duskwalk::content::{Content, Difficulty, Id};
use duskwalk::game::{Action, Ending, Event, Game, Offer, Phase, Refusal, Stance, Vision, Ware};
use duskwalk::grid::{Dir, Pos};
use duskwalk::save::Snapshot;
use duskwalk::story::opponent_news;

use crate::scene::{campaign, one, props, scene, won};
use crate::varied::altered;

const SNUFF: Action = Action::Step(Dir::West);
const DASH: Action = Action::Dash(Dir::East);
const TAKE_ORDERS: Action = Action::Step(Dir::North);
const TO_GRAPNEL: Action = Action::Step(Dir::South);

/// After these actions, as a save would give it back.
fn after(game: &Game, actions: &[Action]) -> Game {
    let mut game = game.clone();
    for &action in actions {
        game.act(action).unwrap();
    }
    Snapshot::of(&game).game(&props()).unwrap()
}

fn duel() -> Game {
    campaign("duel", 0)
}

fn pebble(game: &Game) -> Action {
    Action::Use { slot: 0, target: game.view().thief.pos.step(Dir::East) }
}

fn tools(game: &Game) -> Vec<String> {
    let held = game.view().thief.tools.iter().filter(|slot| slot.charges > 0);
    held.map(|slot| game.view().content.tools[slot.kind].id.to_string()).collect()
}

fn stock(game: &Game) -> Vec<Offer> {
    let Phase::Fence(stock) = &game.view().run.phase else { panic!("no fence") };
    stock.clone()
}

fn rich_at_the_fence(game: &Game) -> Game {
    won(&altered(game, |world| (world.thief.gold, world.thief.haul) = (1000, 1000)))
}

#[test]
fn a_tool_with_no_pocket_lies_there_until_another_is_left() {
    let mut game = duel();
    assert!(game.act(TO_GRAPNEL).unwrap().iter().any(|event| matches!(event, Event::NoPocket(_))));
    let game = after(&game, &[Action::Wait]);
    assert_eq!(tools(&game), ["pebble", "smoke bomb"]);
    let game = after(&game, &[Action::Drop(0), Action::Wait]);
    assert_eq!((tools(&game), game.view().tally.turns), (vec!["grapnel".into(), "smoke bomb".into()], 3));
    assert!(!game.world().items.contains_key(&game.view().thief.pos));
}

#[test]
fn a_spent_tool_frees_its_pocket() {
    let game = after(&duel(), &[pebble(&duel()); 4]);
    assert_eq!(tools(&after(&game, &[TO_GRAPNEL])), ["grapnel", "smoke bomb"]);
}

#[test]
fn a_verb_cannot_be_dropped_and_nothing_can_where_pockets_are_not_counted() {
    let mut gloamer = scene("@", "talents: [\"born at dusk\"], kit: [\"pebble\"]");
    assert!((0..3).all(|slot| gloamer.game.act(Action::Drop(slot)).is_err()));
    gloamer.alter(|world| world.thief.pockets = Some(2));
    assert_eq!((0..3).filter(|&slot| gloamer.game.act(Action::Drop(slot)).is_ok()).count(), 1);
    assert_eq!(tools(&gloamer.game), ["shadow step"]);
}

#[test]
fn the_fence_sells_no_tool_that_has_no_pocket() {
    let game = rich_at_the_fence(&duel());
    let is_new = |offer: &Offer| matches!(offer.ware, Ware::Tool(tool) if game.view().thief.tools.iter().all(|slot| slot.kind != tool));
    let buy = Action::Buy(stock(&game).iter().position(is_new).unwrap());
    assert_eq!(game.clone().act(buy), Err(Refusal::PocketsFull));
    assert_eq!(tools(&after(&game, &[Action::Drop(1), buy])).len(), 2);
}

#[test]
fn one_talent_takes_the_others_with_it_and_its_price_is_not_scored() {
    let game = rich_at_the_fence(&campaign("porches", 0));
    let offers = stock(&game);
    let first = offers.iter().position(|offer| matches!(offer.ware, Ware::Talent(_))).unwrap();
    let mut bought = after(&game, &[Action::Buy(first)]);
    assert_eq!(bought.act(Action::Buy(first + 1)), Err(Refusal::OneTalent));
    let score = |game: &Game| game.view().run.score(&props().rules).total();
    assert_eq!(score(&game) - score(&bought), i64::from(offers[first].price));
}

#[test]
fn each_bribe_costs_more() {
    let bribe =
        |game: &Game| stock(game).into_iter().enumerate().find(|(_, it)| it.ware == Ware::Bribe).unwrap();
    let first = rich_at_the_fence(&altered(&campaign("porches", 0), |world| world.script.raise_alert(1)));
    let [paid, unpaid] = [&[Action::Buy(bribe(&first).0), Action::GoOn][..], &[Action::GoOn]]
        .map(|actions| bribe(&won(&after(&first, actions))).1.price);
    assert_eq!((bribe(&first).1.price, unpaid, paid), (70, 70, 140));
}

#[test]
fn the_opponent_answers_the_most_used_trick_a_floor_later() {
    let ordered = |tricks: &[Action]| won(&after(&duel(), tricks)).view().run.opposition.ordered.clone();
    assert_eq!(ordered(&[]), None);
    assert_eq!(ordered(&[SNUFF, DASH]), Some(Id::new("cages")));
    assert_eq!(ordered(&[SNUFF, pebble(&duel()), DASH]), Some(Id::new("felt walls")));

    for (trick, name) in [(SNUFF, "cages"), (DASH, "felt walls")] {
        let landing = won(&after(&duel(), &[trick]));
        assert!(opponent_news(landing.view())[0].contains(&format!("orders {name}")));
        let second = after(&landing, &[Action::GoOn]);
        assert!(second.view().resolve(trick).is_ok());
        let third = after(&won(&second), &[Action::GoOn]);
        let refused = [SNUFF, DASH].map(|action| third.view().resolve(action).is_err());
        assert_eq!(refused, [trick == SNUFF, trick == DASH]);
    }
}

#[test]
fn stolen_orders_are_never_given() {
    let second = after(&won(&after(&duel(), &[SNUFF])), &[Action::GoOn, TAKE_ORDERS]);
    let landing = won(&second);
    assert!(opponent_news(landing.view())[0].ends_with("there will be no cages."));
    assert!(after(&landing, &[Action::GoOn]).view().resolve(SNUFF).is_ok());
}

#[test]
fn a_trigger_hears_of_a_tool_or_a_verb() {
    let alert = |trick: &str| {
        let fields = format!("triggers: [(when: Trick({trick:?}), repeat: true, then: [Add(\"alert\", 1)])]");
        scene("@....2", &fields).throw('2').throw('2').play("L").view().alert
    };
    assert_eq!(["pebble", "throw", "dash", "smoke bomb"].map(alert), [2, 2, 1, 0]);
}

#[test]
fn drawbacks_shorten_sleep_breath_and_life() {
    let mut salts = scene("@1", &format!("perks: [LightSleep(6), ShortBreath(3)], {}", one("guard", "East")));
    assert_eq!(salts.play("l").view().thief.winded, 11);
    assert!(salts.wait_until(40, |scene| scene.stance() != Stance::Out) <= 6);
    let frail = scene("@", "talents: [\"ash slippers\"]");
    assert_eq!((frail.health(), frail.view().thief.max_health), (4, 4));
}

#[test]
fn a_foretold_stair_becomes_the_way_out_unseen() {
    let fields = r#"places: {"back": [(0, 0)]}, triggers: [
        (when: Turn(1), foretold: "the stair moves", then: [Terrain("exit", "barred stair"), Terrain("back", "stair")])]"#;
    assert_eq!(scene("..+.@.+.>", fields).wait(1).view().memory.exit, Some(Pos::new(0, 0)));
}

/// The last floor, with nobody on it but the Warden.
fn vigil() -> Game {
    let content = Content::shipped();
    let mut map = content.maps[&Id::new("night/vigil")].clone();
    map.monsters.retain(|monster| monster.name == Some(Id::new("warden")));
    Game::on_map(&content, &map, Difficulty::Easy, Vision::default()).unwrap()
}

fn from(game: &Game, (x, y): (i32, i32), dir: Dir) -> Game {
    let mut game = altered(game, |world| world.thief.pos = Pos::new(x, y));
    game.act(Action::Step(dir)).unwrap();
    game
}

#[test]
fn the_warden_answers_each_move_of_the_duel() {
    let post = |game: &Game| game.world().crowd.all()[0].beat.post.pos;
    let (west, east) = (from(&vigil(), (3, 5), Dir::West), from(&vigil(), (45, 5), Dir::East));
    assert!(post(&west).x > 40 && post(&east).x < 8);
    assert!(altered(&west, |world| world.thief.pos = Pos::new(24, 8)).act(Action::Step(Dir::North)).is_err());

    let both = from(&west, (45, 5), Dir::East);
    assert!(post(&both).is_within(Pos::new(24, 6), 3));
    let lifted = from(&both, (24, 5), Dir::South);
    assert!(lifted.view().briefing.may_leave(&lifted.view().thief));
    assert!(
        altered(&lifted, |world| world.thief.pos = Pos::new(24, 23)).act(Action::Step(Dir::South)).is_err()
    );

    let wound = after_waiting(&from(&lifted, (33, 23), Dir::South), 8);
    assert_eq!(wound.world().crowd.all()[0].stance(), Stance::Hunting);
    let gate = from(&wound, (24, 23), Dir::South);
    assert_eq!(from(&gate, (24, 24), Dir::SouthWest).view().run.ending(), Some(Ending::Escaped));
}

fn after_waiting(game: &Game, turns: usize) -> Game {
    let mut game = game.clone();
    for _ in 0..turns {
        game.act(Action::Wait).unwrap();
    }
    game
}
