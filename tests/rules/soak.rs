//! Long, varied, seeded play, with every promise checked on every turn.

use std::collections::{BTreeMap, BTreeSet};

use duskwalk::content::Gait;
use duskwalk::fov::Algorithm;
use duskwalk::game::world::{Monster, World};
use duskwalk::game::{
    Danger, Event, Forecast, Game, Manner, PlayerView, ResolvedAction, Risk, SeenMonster, Stance, Vision,
};
use duskwalk::grid::Pos;

use crate::varied::{Player, game_on, generated, jumble, resumed, rng};

const TURNS_A_GAME: usize = 250;
/// Longer than any pause, look round, dazzle or search.
const STUCK_AFTER: i32 = 45;

#[derive(Debug, Default)]
struct Counts {
    turns: usize,
    marked_safe: usize,
    warned: usize,
    warned_in_vain: usize,
    /// By a remembered or predicted cone.
    feared: usize,
    feared_in_vain: usize,
    /// By no cone, but for somebody heard or lately seen.
    doubted: usize,
    doubted_in_vain: usize,
    /// By somebody whose cone was not on the map.
    startled: usize,
    /// Of those, on a move marked safe.
    startled_by_strangers: usize,
    tools_and_doors: usize,
    sightings: usize,
    blows: usize,
    longest_stand: i32,
}

impl Counts {
    fn check_forecast(&mut self, forecast: Forecast, before: &PlayerView, game: &Game, events: &[Event]) {
        let world = game.world();
        let watchers = || world.crowd.all().iter().filter(|monster| monster.contact && !world.has_escaped());
        let unseen_for = |monster: &Monster| {
            let known = monster.tag.and_then(|tag| before.memory.known_monster(tag));
            known.map_or(i32::MAX, |known| before.tally.turns - known.turn)
        };
        let noticed = watchers().next().is_some();
        let context = || format!("{forecast:?} {events:?} {:?}", watchers().collect::<Vec<_>>());
        let is_safe_from_the_known = watchers().all(|monster| unseen_for(monster) > 10);
        assert!(!forecast.is_safe() || is_safe_from_the_known, "a safe move was noticed: {}", context());

        let caught = watchers().any(|monster| monster.stance() == Stance::Hunting);
        assert!(
            !caught || before.is_hunted() || forecast.worst() == Risk::Caught,
            "an ambush: {}",
            context()
        );
        let hurt = events.iter().any(|event| matches!(event, Event::Hurt { .. }));
        assert!(forecast.hurt || !hurt, "an unannounced blow: {}", context());
        if watchers().any(|monster| monster.timers.startled > 0) {
            self.startled += 1;
            self.startled_by_strangers += usize::from(forecast.is_safe());
            let is_startled = |seen: &&SeenMonster| seen.demeanour.startled;
            let view = game.view();
            let mut startled = view.monsters.iter().filter(is_startled);
            assert!(
                startled.all(|seen| view.danger_from(seen, view.thief.pos) < Danger::Glimpsed),
                "no way out"
            );
        }

        let (marked, in_vain) = match forecast {
            _ if forecast.risk != Risk::Safe => (&mut self.warned, &mut self.warned_in_vain),
            _ if forecast.feared != Risk::Safe => (&mut self.feared, &mut self.feared_in_vain),
            _ if forecast.blind => (&mut self.doubted, &mut self.doubted_in_vain),
            _ => (&mut self.marked_safe, &mut 0),
        };
        *marked += 1;
        *in_vain += usize::from(!noticed);
        self.tools_and_doors +=
            usize::from(matches!(forecast.resolved, ResolvedAction::Use { .. } | ResolvedAction::Close(_)));
    }

    fn check_monsters(&mut self, game: &Game, stood: &mut BTreeMap<usize, i32>, orderly: bool) {
        let world = game.world();
        let mut taken = BTreeSet::from([world.thief.pos]);
        for (id, monster) in world.crowd.iter().filter(|(_, monster)| monster.is_standing()) {
            let def = &world.content().monsters[monster.kind];
            assert!(taken.insert(monster.pose.pos), "two in one cell: {monster:?}");
            assert!(world.stage.ground(monster.pose.pos).unwrap().holds(def.gait), "in a wall: {monster:?}");
            assert!(
                !monster.contact || game.view().standing_at(monster.pose.pos).is_some(),
                "unseen: {monster:?}"
            );
            self.sightings += usize::from(monster.contact);

            let turns = stood.entry(id.0).or_default();
            *turns = if monster.moved || may_stand(world, monster, orderly) { 0 } else { *turns + 1 };
            self.longest_stand = self.longest_stand.max(*turns);
            assert!(*turns < STUCK_AFTER, "stuck: {monster:?}");
        }
    }
}

/// A monster has reason to stand while it keeps its post, sleeps, heeds the thief or a lure, or is walled
/// off from its beat. Only a jumble, a wedge or a door too heavy for paws does that.
fn may_stand(world: &World, monster: &Monster, orderly: bool) -> bool {
    let def = &world.content().monsters[monster.kind];
    let home: Pos = monster.beat.patrol.first().copied().unwrap_or(monster.beat.post.pos);
    let keeps_post = monster.beat.patrol.len() <= 1 && monster.pose.pos.steps_to(home) <= 1;
    let walled_off =
        monster.held_up == 0 && (!orderly || def.gait != Gait::Walks || !world.stage.wedges().is_empty());
    let at_rest = monster.stance() == Stance::Calm && (keeps_post || walled_off);
    let heeding = world.thief.pos.steps_to(monster.pose.pos) <= 16
        && monster.stance() != Stance::Calm
        && monster.held_up == 0;
    let queuing = monster.stance() == Stance::Hunting && world.crowd.all().iter().any(|other| other.contact);
    at_rest || heeding || queuing || def.gait == Gait::Rooted || monster.stance() == Stance::Asleep
}

/// The quick forecast of a plain move must be what the real turn gives on an imagined world.
fn check_against_the_real_turn(forecast: Forecast, view: &PlayerView) {
    if matches!(
        forecast.resolved,
        ResolvedAction::Wait | ResolvedAction::Go { manner: Manner::Walk | Manner::Vault | Manner::Dash, .. }
    ) {
        let real = view.rehearse(forecast.resolved).unwrap();
        assert_eq!(
            (real.to, real.risk, real.hurt),
            (forecast.to, forecast.risk, forecast.hurt),
            "{forecast:?}"
        );
    }
}

fn soak(seeds: impl Iterator<Item = u64>, turns: usize) -> Counts {
    let mut counts = Counts::default();
    for seed in seeds {
        let mut rng = rng(seed);
        let orderly = seed % 3 != 0;
        let blueprint = if orderly { generated(seed) } else { jumble(&mut rng) };
        let algorithm = Algorithm::ALL[(seed / 3 % 9) as usize % 6];
        let mut game = game_on(blueprint, Vision { algorithm, ..Vision::default() }, &mut rng);
        let (mut player, mut stood) = (Player::new(rng), BTreeMap::new());
        print!("seed {seed}, ");
        for turn in 0..TURNS_A_GAME {
            let Some(action) = player.choose(game.view()) else { break };
            let before = game.view().clone();
            let events = game.act(action).unwrap();
            let forecast = before.forecast(action).expect("every action has a forecast");
            counts.check_forecast(forecast, &before, &game, &events);
            if turn % 10 == 0 {
                check_against_the_real_turn(forecast, &before);
            }
            counts.check_monsters(&game, &mut stood, orderly);
            counts.blows += events.iter().filter(|event| matches!(event, Event::Hurt { .. })).count();
            counts.turns += 1;
            assert!(turn % 50 != 0 || resumed(&game, game.world().clone()).view() == game.view());
        }
        if counts.turns >= turns {
            break;
        }
    }
    assert!(counts.marked_safe > turns / 4 && counts.warned > turns / 50 && counts.blows > 0, "{counts:?}");
    assert!(counts.feared > 0 && counts.startled > 0 && counts.tools_and_doors > turns / 100, "{counts:?}");
    assert!(counts.feared + counts.doubted < counts.turns / 5, "the map cries wolf: {counts:?}");
    counts
}

#[test]
fn the_promises_hold_over_varied_play() {
    println!("{:#?}", soak(0.., 12_000));
}

#[test]
#[ignore = "takes half a minute"]
fn the_promises_hold_over_a_quarter_of_a_million_turns() {
    println!("{:#?}", soak(1000.., 250_000));
}
