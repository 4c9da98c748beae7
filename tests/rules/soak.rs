//! Long, varied, seeded play, with every promise checked on every turn.

use std::collections::{BTreeMap, BTreeSet};

use duskwalk::content::Gait;
use duskwalk::fov::{Algorithm, Field, Radius};
use duskwalk::game::world::{Monster, World};
use duskwalk::game::{Event, Forecast, Game, PlayerView, Risk, Stance, Vision};
use duskwalk::grid::Pos;

use crate::varied::{Player, game_on, generated, jumble, resumed, rng};

const TURNS_A_GAME: usize = 250;
/// Longer than any pause, look round, dazzle or search.
const STUCK_AFTER: i32 = 45;

#[derive(Debug, Default)]
struct Counts {
    turns: usize,
    marked_safe: usize,
    /// Marked safe, and then a lantern from out of view lit the thief up, which the promise excepts.
    lit_from_out_of_view: usize,
    warned: usize,
    warned_in_vain: usize,
    sightings: usize,
    blows: usize,
    longest_stand: i32,
}

impl Counts {
    fn check_forecast(&mut self, forecast: Forecast, before: &PlayerView, game: &Game, events: &[Event]) {
        let world = game.world();
        let was_in_view =
            |monster: &&Monster| before.monsters.iter().any(|seen| Some(seen.tag) == monster.tag);
        let noticed = world.crowd.all().iter().filter(was_in_view).any(|monster| monster.contact)
            && !world.has_escaped();
        let hurt = events.iter().any(|event| matches!(event, Event::Hurt { from, .. } if before.monsters.iter().any(|m| [m.pose.pos, m.next.pos].contains(from))));
        let unseen_lantern = world.crowd.all().iter().any(|monster| {
            let reaches = |light| {
                let (mut glow, radius) =
                    (Field::default(), Radius::clamped(world.content().lights[light].radius.get()));
                glow.compute(world.stage.opacity(), monster.pose.pos, radius, world.vision.algorithm);
                glow.contains(forecast.to) && !before.cell(forecast.to).lit
            };
            !was_in_view(&monster) && monster.light(world.content()).is_some_and(reaches)
        });
        match (forecast.risk, noticed) {
            (Risk::Safe, true) if unseen_lantern => self.lit_from_out_of_view += 1,
            (Risk::Safe, true) => panic!("a safe move was noticed: {forecast:?} {events:?}"),
            (_, false) if forecast.risk != Risk::Safe => self.warned_in_vain += 1,
            _ => {}
        }
        assert!(forecast.hurt || !hurt || unseen_lantern, "an unannounced blow: {forecast:?} {events:?}");
        self.marked_safe += usize::from(forecast.risk == Risk::Safe);
        self.warned += usize::from(forecast.risk != Risk::Safe);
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

fn soak(seeds: impl Iterator<Item = u64>, turns: usize) -> Counts {
    let mut counts = Counts::default();
    for seed in seeds {
        let mut rng = rng(seed);
        let orderly = seed % 3 != 0;
        let blueprint = if orderly { generated(seed) } else { jumble(&mut rng) };
        let algorithm = Algorithm::ALL[(seed / 3 % 9) as usize % 6];
        let mut game = game_on(blueprint, Vision { algorithm, ..Vision::default() }, &mut rng);
        let (mut player, mut stood) = (Player::new(rng), BTreeMap::new());
        println!("seed {seed}");
        for turn in 0..TURNS_A_GAME {
            let Some(action) = player.choose(game.view()) else { break };
            let before = game.view().clone();
            let events = game.act(action).unwrap();
            if let Some(forecast) = before.forecast(action) {
                counts.check_forecast(forecast, &before, &game, &events);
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
    assert!(counts.lit_from_out_of_view <= counts.marked_safe / 2000, "{counts:?}");
    counts
}

#[test]
fn the_promises_hold_over_varied_play() {
    soak(0.., 12_000);
}

#[test]
#[ignore = "takes half a minute"]
fn the_promises_hold_over_a_quarter_of_a_million_turns() {
    println!("{:#?}", soak(1000.., 250_000));
}
