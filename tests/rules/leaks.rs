//! The screen knows only what the thief knows: changing what he cannot perceive changes nothing for him.

use duskwalk::content::script::{Consequence, Place, Trigger, When, builtin};
use duskwalk::content::{Content, Gait, Id, Num, Pickup, PlacedMonster, Repose, SIGHT_RADIUS};
use duskwalk::fov::{Field, Radius};
use duskwalk::game::world::{Evidence, Mind, Monster, ScriptState, World};
use duskwalk::game::{Action, Flaming, Game, PlayerView, Refusal, Stance};
use duskwalk::grid::{Area, Dir, Pos};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::scene::scene;
use crate::varied::{Night, Player, Rng, any_action, resumed, rng};

/// The light that falls on the cells in view is perceived, wherever it comes from.
fn light_in_view(view: &PlayerView) -> Vec<impl PartialEq + use<>> {
    let light = |pos| {
        (
            view.cell(pos).brightness,
            view.cell(pos).tint,
            view.cell(pos).lit_next,
            view.memory.at(pos).map(|cell| cell.lit),
        )
    };
    view.memory.size().positions().filter(|&pos| view.in_view(pos)).map(light).collect()
}

fn shines_into_view(world: &World, view: &PlayerView, at: Pos, radius: i32) -> bool {
    let mut field = Field::default();
    field.compute(world.stage.opacity(), at, Radius::clamped(radius), world.vision.algorithm);
    field.iter().any(|pos| view.in_view(pos))
}

fn jewel() -> Pickup {
    Pickup::Item(Content::shipped().items.named("jewel").unwrap())
}

/// Changes one thing out of sight. Gives false if what it picked was perceivable after all.
fn tamper(world: &mut World, view: &PlayerView, rng: &mut Rng) -> bool {
    let content = Content::shipped();
    let Some(pos) = world.stage.size().positions().filter(|&pos| !view.in_view(pos)).choose(rng) else {
        return false;
    };
    match rng.random_range(0..7) {
        0 => {
            // Light passes through hidden cells, so only those that no light in view can cross are rebuilt.
            let before = light_in_view(&resumed_view(view, world));
            let was = world.stage.terrain()[pos];
            let heard_there = view.footsteps.contains(&pos) || world.crowd.standing_at(pos).is_some();
            world.stage.set_terrain(pos, content.terrain.iter().choose(rng).unwrap().0);
            let after = resumed_view(view, world);
            let same_cells =
                world.stage.size().positions().all(|pos| after.in_view(pos) == view.in_view(pos));
            if heard_there
                || !same_cells
                || light_in_view(&after) != before
                || (&after.breathing, &after.close_sounds) != (&view.breathing, &view.close_sounds)
            {
                world.stage.set_terrain(pos, was);
                return false;
            }
        }
        1 => {
            world.items.insert(pos, vec![jewel()]);
            world.evidence.insert(pos, Evidence::Theft);
        }
        2 => {
            let lamps =
                world.stage.lamps().iter().map(|(&at, lamp)| (at, content.lights[lamp.kind].radius.get()));
            let Some((at, _)) =
                lamps.filter(|&(at, radius)| !shines_into_view(world, view, at, radius)).choose(rng)
            else {
                return false;
            };
            world.stage.set_flaming(at, *[Flaming::Dead, Flaming::Burning].choose(rng).unwrap());
        }
        3 if world.crowd.standing_at(pos).is_none() && world.stage.admits(pos, Gait::Walks) => {
            let kind = content.monsters.named("guard").unwrap();
            let placed = PlacedMonster {
                kind,
                at: pos,
                facing: Dir::North,
                patrol: vec![],
                holds: None,
                name: None,
                state: Repose::Awake,
            };
            // One with a fair line to him is in view by that alone, and one with a line to within a move of him is heard.
            let near = Area::around(view.thief.pos, 2).positions();
            if near.into_iter().any(|from| duskwalk::fov::symmetric_line(world.stage.opacity(), from, pos)) {
                return false;
            }
            world.crowd.add(Monster::new(&content, &placed));
        }
        4 => {
            // Even in plain view, the far stops of a round that he has not studied are hidden.
            let is_unstudied = |monster: &&mut Monster| {
                let is_far = |stop: &Pos| stop.steps_to(monster.pose.pos) > 1;
                monster.beat.patrol.len() > 1
                    && monster.beat.patrol.iter().all(is_far)
                    && is_far(&pos)
                    && !monster.tag.is_some_and(|tag| view.knows_schedule(tag))
            };
            let Some(monster) = world.crowd.all_mut().iter_mut().filter(is_unstudied).choose(rng) else {
                return false;
            };
            monster.beat.patrol.push(pos);
            monster.beat.pause = rng.random_range(0..5);
            // A searcher's way is no part of his round, and can be read.
            if monster.stance() != Stance::Searching {
                monster.route = None;
            }
        }
        5 => {
            // Of a trigger that he does not know, he learns only by its effects.
            let mut written = world.script.script.written.clone();
            let (spot, count) = (Id::new("tampered"), Id::new("tampered count"));
            let then = vec![
                Consequence::Douse(Id::new(builtin::EVERYWHERE)),
                Consequence::Add(count.clone(), Num::clamped(1)),
            ];
            written.places.insert(spot, Place::cell(view.thief.pos));
            written.triggers.push(Trigger::once(When::Turn(Num::clamped(view.tally.turns + 2)), then));
            let hidden = (0..written.triggers.len()).filter(|index| !view.memory.wiring.contains(index));
            let index = hidden.choose(rng).unwrap();
            let script = &mut world.script;
            script.script = ScriptState::new(written).script;
            script.fired.insert(index, 0);
            script.pending.insert(index, view.tally.turns + 1);
            script.add(&count, 1);
        }
        _ => {
            let hidden =
                |monster: &&mut Monster| view.monsters.iter().all(|seen| Some(seen.tag) != monster.tag);
            let Some(monster) = world.crowd.all_mut().iter_mut().filter(hidden).choose(rng) else {
                return false;
            };
            if monster.stance() != Stance::Out {
                monster.mind = Mind::Searching { around: pos, spot: pos, turns: 9 };
            }
            (monster.pose.facing, monster.next.facing, monster.wary) = (Dir::SouthWest, Dir::East, true);
            monster.holds.clear();
        }
    }
    true
}

fn resumed_view(view: &PlayerView, world: &World) -> PlayerView {
    Game::resume(world.clone(), view.run.clone(), view.memory.clone()).view().clone()
}

/// What the game itself answers to actions, which unlike the forecast and plans has the world to hand.
fn refusals(game: &Game, seed: u64) -> Vec<Option<Refusal>> {
    let mut rng = rng(seed);
    let actions = std::iter::repeat_with(|| any_action(game.view(), &mut rng)).take(20);
    actions.map(|action| game.clone().act(action).err()).collect()
}

fn played(mut game: Game, turns: usize, rng: Rng) -> (Game, Rng) {
    let mut player = Player::new(rng);
    for _ in 0..turns {
        let Some(action) = player.choose(game.view()) else { break };
        game.act(action).unwrap();
    }
    (game, player.rng)
}

/// Forecasts, plans and travel are made of the view alone, known wiring included, so they stay the same with it.
#[test]
fn changing_what_he_cannot_perceive_leaves_the_view_and_the_refusals_the_same() {
    for night in (0..Night::round()).map(Night::of) {
        let mut rng = rng(night.seed);
        let game = if rng.random() { night.in_a_jumble(&mut rng) } else { night.on_a_floor(&mut rng) };
        let (game, mut rng) = played(game, rng.random_range(0..50), rng);
        let mut world = game.world().clone();
        let changes = (0..30).filter(|_| tamper(&mut world, game.view(), &mut rng)).count();
        let other = resumed(&game, world);
        assert!(changes > 0 && other.view() == game.view(), "{night:?}");
        assert_eq!(refusals(&other, night.seed), refusals(&game, night.seed), "{night:?}");

        let mut plain_to_see = game.world().clone();
        plain_to_see.items.entry(game.view().thief.pos).or_default().push(jewel());
        assert!(resumed(&game, plain_to_see).view() != game.view(), "{night:?}");
    }
}

/// Monsters far off are set talking, fighting over doors and lighting torches.
#[test]
fn what_happens_beyond_sight_and_hearing_never_reaches_the_log() {
    let mut stirred = 0;
    for night in (0..Night::round()).step_by(5).map(Night::of) {
        let mut rng = rng(night.seed);
        let (mut game, _) = played(night.on_a_large_floor(&mut rng), 10, rng);
        let mut world = game.world().clone();
        let here = world.thief.pos;
        let is_far_off = |monster: &&mut Monster| {
            monster.pose.pos.steps_to(here) > 2 * SIGHT_RADIUS && !monster.marked && monster.is_standing()
        };
        for monster in world.crowd.all_mut().iter_mut().filter(is_far_off) {
            monster.mind = Mind::Searching { around: monster.pose.pos, spot: monster.pose.pos, turns: 1 };
            stirred += 1;
        }
        let mut other = resumed(&game, world);
        for _ in 0..2 {
            assert_eq!(other.act(Action::Wait), game.act(Action::Wait), "{night:?}");
            assert!(other.view() == game.view(), "{night:?}");
        }
    }
    assert!(stirred > 20, "{stirred}");
}

#[test]
fn a_cone_does_not_give_away_a_wall_that_the_thief_has_never_seen() {
    let with = |hidden: char| {
        let map = format!("1.{hidden}.2\n..#..\n.....\n..@..");
        let scene = scene(&map, "monsters: [(kind: \"statue\", at: $1, facing: East)]");
        assert!(scene.sees('1') && scene.sees('2') && !scene.view().in_view(Pos::new(2, 0)));
        scene.view().clone()
    };
    assert!(with('#') == with('.'));
}
