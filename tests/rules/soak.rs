//! Long, varied, seeded play, with every promise checked on every turn.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use duskwalk::content::{Content, Gait, Habit};
use duskwalk::fov::{Algorithm, symmetric_line};
use duskwalk::game::world::{Monster, Ward, World};
use duskwalk::game::{
    Danger, Event, Forecast, Game, Manner, Refusal, ResolvedAction, Risk, SeenMonster, Stance,
};
use duskwalk::grid::{Area, Flood, Pos};

use crate::varied::{Night, Player, resumed, rng};

/// The thief is taken to know of a monster for this long after he last saw it.
const FRESH_TURNS: i32 = 10;
/// Longer than any pause, look round, dazzle or search.
const STUCK_AFTER: i32 = 45;

#[derive(Debug, Default)]
struct Counts {
    games: usize,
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
    hauls: usize,
    tools_and_doors: usize,
    sightings: usize,
    blows: usize,
    longest_stand: i32,
    /// How often the two forecasts of each sort of action were compared.
    compared: BTreeMap<&'static str, usize>,
    /// How often each promise was broken.
    broken: BTreeMap<&'static str, usize>,
}

/// One turn, for the checks to look at.
struct Played<'a> {
    night: Night,
    before: &'a Game,
    forecast: Forecast,
    after: &'a Game,
    events: &'a [Event],
}

impl Played<'_> {
    /// The floor round the thief as it was, with monsters by their numbers.
    fn picture(&self) -> String {
        let (world, area) = (self.before.world(), Area::around(self.before.world().thief.pos, 8));
        let draw = |pos: Pos| match (world.crowd.standing_at(pos), world.stage.ground(pos)) {
            _ if pos == world.thief.pos => '@',
            (Some(id), _) => char::from_digit(id.0 as u32 % 10, 10).unwrap(),
            _ if world.stage.smoke().contains_key(&pos) => '?',
            _ if world.stage.lamps().contains_key(&pos) => '*',
            (_, ground) => ground.map_or(' ', |it| it.glyph.map_or('S', |glyph| glyph.get())),
        };
        let cells: Vec<_> = area.positions().map(draw).collect();
        cells.chunks(area.size.width() as usize).flat_map(|row| row.iter().chain(&['\n'])).collect()
    }
}

impl Counts {
    fn promise(
        &mut self,
        is_kept: bool,
        otherwise: &'static str,
        turn: &Played,
        detail: impl Fn() -> String,
    ) {
        if !is_kept {
            *self.broken.entry(otherwise).or_default() += 1;
            let Played { night, before, forecast, events, .. } = turn;
            let (at, time, picture) = (before.world().thief.pos, before.world().turn(), turn.picture());
            println!(
                "{otherwise}: {night:?}, turn {time}, from {at}\n{forecast:?}\n{events:?}\n{}\n{picture}",
                detail()
            );
        }
    }

    fn check_forecast(&mut self, turn: &Played) {
        let (before, forecast, world) = (turn.before.view(), turn.forecast, turn.after.world());
        let watchers = || world.crowd.all().iter().filter(|monster| monster.contact && !world.has_escaped());
        let known = |monster: &Monster| before.memory.known_monster(monster.tag?);
        let is_fresh =
            |monster: &Monster| known(monster).is_some_and(|it| before.tally.turns - it.turn <= FRESH_TURNS);
        let who = || {
            let (sighting, index) =
                (turn.after.view().memory.sighting, world.crowd.iter().find(|(_, it)| it.contact));
            let was = index.and_then(|(id, _)| turn.before.world().crowd.all().get(id.0));
            let knew = was.and_then(known).map(|it| (it.turn, it.pose, it.stance, &it.whereabouts));
            format!(
                "{:?} {sighting:?}\nwas {was:?}\nknown as {knew:?}",
                index.map(|(id, it)| (id, &world.content().monsters[it.kind].id))
            )
        };
        self.promise(!forecast.is_safe() || !watchers().any(is_fresh), "a safe move noticed", turn, who);
        let is_caught = watchers().any(|monster| monster.stance() == Stance::Hunting);
        self.promise(
            !is_caught || before.is_hunted() || forecast.worst() == Risk::Caught,
            "an ambush",
            turn,
            who,
        );
        let is_hurt = turn.events.iter().any(|event| matches!(event, Event::Hurt { .. } | Event::Burned));
        self.promise(forecast.hurt || !is_hurt, "unannounced harm", turn, who);
        self.promise(forecast.fatal || world.thief.health > 0, "an unannounced death", turn, who);
        if watchers().any(|monster| monster.timers.startled > 0) {
            self.startled += 1;
            self.startled_by_strangers += usize::from(forecast.is_safe());
            let view = turn.after.view();
            let bars_the_way = |seen: &SeenMonster| {
                seen.demeanour.startled && view.danger_from(seen, view.thief.pos) >= Danger::Glimpsed
            };
            self.promise(!view.monsters.iter().any(bars_the_way), "no way out", turn, who);
        }

        let (marked, in_vain) = match forecast {
            _ if forecast.risk != Risk::Safe => (&mut self.warned, &mut self.warned_in_vain),
            _ if forecast.feared != Risk::Safe => (&mut self.feared, &mut self.feared_in_vain),
            _ if forecast.blind => (&mut self.doubted, &mut self.doubted_in_vain),
            _ => (&mut self.marked_safe, &mut 0),
        };
        *marked += 1;
        *in_vain += usize::from(watchers().next().is_none());
        self.blows += usize::from(is_hurt);
        self.hauls += usize::from(matches!(forecast.resolved, ResolvedAction::Haul { .. }));
        self.tools_and_doors +=
            usize::from(matches!(forecast.resolved, ResolvedAction::Use { .. } | ResolvedAction::Close(_)));
    }

    /// The quick forecast must be what the real turn gives on an imagined world. Where an action may upset the
    /// light or the others' steps, it may be more cautious.
    fn check_against_the_real_turn(&mut self, turn: &Played, is_due: bool) {
        let quick = turn.forecast;
        let (verb, is_exact) = match quick.resolved {
            ResolvedAction::Wait
            | ResolvedAction::Go { manner: Manner::Walk | Manner::Vault | Manner::Dash, .. }
                if is_due =>
            {
                ("move", true)
            }
            ResolvedAction::Rob(_) => ("theft", true),
            ResolvedAction::Go { manner: Manner::Slip, .. } => ("slip", false),
            ResolvedAction::Go { manner: Manner::Open(_), .. } => ("opening", false),
            ResolvedAction::KnockOut(_) => ("blow", false),
            _ => return,
        };
        *self.compared.entry(verb).or_default() += 1;
        let real = turn.before.view().rehearse(quick.resolved).unwrap();
        let agree = match is_exact {
            true => (real.risk, real.hurt) == (quick.risk, quick.hurt),
            false => real.risk <= quick.risk && real.hurt <= quick.hurt,
        };
        let detail = || {
            let near = turn.before.view().known_monsters().take(4);
            format!(
                "{real:?}\n{:?}",
                near.map(|it| (it.basis, it.pose, it.next, it.demeanour)).collect::<Vec<_>>()
            )
        };
        self.promise(agree && real.to == quick.to, "two forecasts differ", turn, detail);
    }

    fn check_monsters(&mut self, turn: &Played, stood: &mut BTreeMap<usize, i32>) {
        let world = turn.after.world();
        let mut taken = BTreeSet::from([world.thief.pos]);
        for (id, monster) in world.crowd.iter().filter(|(_, monster)| monster.is_standing()) {
            let def = &world.content().monsters[monster.kind];
            let who = || format!("{id:?} {} {monster:?}", def.id);
            self.promise(taken.insert(monster.pose.pos), "two in one cell", turn, who);
            self.promise(
                world.stage.ground(monster.pose.pos).unwrap().holds(def.gait),
                "in a wall",
                turn,
                who,
            );
            let is_shown = turn.after.view().standing_at(monster.pose.pos).is_some();
            self.promise(!monster.contact || is_shown, "an unseen watcher", turn, who);
            self.sightings += usize::from(monster.contact);

            let turns = stood.entry(id.0).or_default();
            *turns = if monster.moved || may_stand(world, monster) { 0 } else { *turns + 1 };
            // A door may stand open for a moment, so the way is looked for more than once.
            if *turns % 10 == 9 && is_walled_off(world, monster) {
                *turns = 0;
            }
            self.longest_stand = self.longest_stand.max(*turns);
            self.promise(*turns != STUCK_AFTER, "a stuck monster", turn, who);
        }
    }

    fn play(&mut self, night: Night, orderly: bool, turns: usize) {
        let mut rng = rng(night.seed);
        let mut game = if orderly { night.on_a_floor(&mut rng) } else { night.in_a_jumble(&mut rng) };
        let (mut player, mut stood) = (Player::new(rng), BTreeMap::new());
        self.games += 1;
        for number in 0..turns {
            let Some(action) = player.choose(game.view()) else { break };
            let before = game.clone();
            let forecast = before.view().forecast(action).expect("every action has a forecast");
            let events = game.act(action).unwrap();
            let turn = Played { night, before: &before, forecast, after: &game, events: &events };
            self.check_forecast(&turn);
            self.check_monsters(&turn, &mut stood);
            self.check_against_the_real_turn(&turn, number % 10 == 0);
            let alone = before.world().resolver().resolve(action);
            // He may misremember a lamp, or not know that a wall has no room beyond it, or a secret catch.
            let is_alike = alone == Ok(forecast.resolved)
                || matches!(
                    (&alone, forecast.resolved),
                    (Err(Refusal::NoEffect(_)), _)
                        | (Err(Refusal::NoLanding) | Ok(ResolvedAction::Operate(_)), ResolvedAction::Peep(_))
                        | (Ok(ResolvedAction::Operate(_)), ResolvedAction::Go { manner: Manner::Vault, .. })
                );
            self.promise(is_alike, "a world that judges an action otherwise than the view", &turn, || {
                format!("{alone:?}")
            });
            let is_the_same = number % 50 != 0 || resumed(&game, game.world().clone()).view() == game.view();
            self.promise(is_the_same, "a view that its memory does not give back", &turn, String::new);
            self.turns += 1;
        }
    }
}

fn ground_of(world: &World, monster: &Monster) -> Flood {
    let gait = world.content().monsters[monster.kind].gait;
    let mut flood = Flood::new(world.stage.size());
    flood.reach(monster.pose.pos, 0);
    flood.spread(i32::MAX, |from| from.neighbours().filter(move |&to| world.stage.can_step(from, to, gait)));
    flood
}

/// Whether it is calm, and has no way to any stop of its beat but one at which it already stands, or to a lamp that
/// draws it.
fn is_walled_off(world: &World, monster: &Monster) -> bool {
    let flood = ground_of(world, monster);
    let is_open = |stop: &Pos| stop.steps_to(monster.pose.pos) > 1 && flood.reaches(*stop);
    let (here, def) = (monster.pose.pos, &world.content().monsters[monster.kind]);
    let draws_in_vain = |&at: &Pos| {
        let draws =
            |habit: &Habit| matches!(habit, Habit::SeeksLight(range) if here.is_within(at, range.get()));
        def.habits.iter().any(draws) && symmetric_line(world.stage.opacity(), here, at) && !flood.touches(at)
    };
    monster.stance() == Stance::Calm
        && (!monster.beat.stops().iter().any(is_open) || world.stage.lamps().keys().any(draws_in_vain))
}

/// Whether it has been told where the thief is, and either never gives chase or has no way there.
fn cannot_answer_the_call(world: &World, monster: &Monster) -> bool {
    let def = &world.content().monsters[monster.kind];
    let Some(there) = monster.belief().filter(|_| monster.stance().is_alarmed()) else { return false };
    let flood = ground_of(world, monster);
    let is_shut_in = flood.cells.len() == 1;
    !def.gives_chase() || is_shut_in || !flood.touches(there)
}

/// A monster has reason to stand while it keeps its post, waits to be led out, sleeps, or heeds the thief or a lure.
fn may_stand(world: &World, monster: &Monster) -> bool {
    let def = &world.content().monsters[monster.kind];
    let home: Pos = monster.beat.patrol.first().copied().unwrap_or(monster.beat.post.pos);
    let is_at_hand = |&stop: &Pos| monster.pose.pos.steps_to(stop) <= 1;
    let is_taken = |stop: &Pos| is_at_hand(stop) && world.crowd.standing_at(*stop).is_some();
    // A round whose every stop is its own cell, or one beside it where another stands, is a post too.
    let keeps_post =
        (monster.beat.patrol.len() <= 1 && is_at_hand(&home)) || monster.beat.stops().iter().all(is_taken);
    let at_rest = monster.stance() == Stance::Calm && (keeps_post || monster.ward == Some(Ward::Waiting));
    let is_there = |at: Pos| at == monster.pose.pos || (is_at_hand(&at) && !world.stage.admits(at, def.gait));
    let hears_a_lure = monster.stance() == Stance::Listening || monster.belief().is_some_and(is_there);
    let heeding = (world.thief.pos.steps_to(monster.pose.pos) <= 16 || hears_a_lure)
        && monster.stance() != Stance::Calm
        && monster.held_up == 0;
    let queuing = monster.stance() == Stance::Hunting && world.crowd.all().iter().any(|other| other.contact);
    let is_still = def.gait == Gait::Rooted || monster.stance() == Stance::Asleep;
    at_rest || heeding || queuing || is_still || cannot_answer_the_call(world, monster)
}

/// Plays each night on a real floor for so many turns, and in a jumble for half as many.
fn soak(seeds: Range<u64>, turns: usize) -> Counts {
    let mut counts = Counts::default();
    for night in seeds.map(Night::of) {
        counts.play(night, true, turns);
        counts.play(night, false, turns / 2);
    }
    println!("{counts:#?}");
    let Counts { turns, .. } = counts;
    assert!(counts.broken.is_empty(), "{:?}", counts.broken);
    assert!(counts.marked_safe > turns / 4 && counts.warned > turns / 50 && counts.blows > 0);
    assert!(
        counts.feared > 0
            && counts.startled > 0
            && counts.tools_and_doors > turns / 100
            && counts.hauls > turns / 200
    );
    assert_eq!(counts.compared.len(), 5, "{:?}", counts.compared);
    assert!(counts.feared + counts.doubted < turns / 5, "the map cries wolf");
    counts
}

#[test]
fn a_round_of_nights_has_every_thief_and_every_twist_under_each_algorithm() {
    let (content, nights) = (Content::shipped(), (0..Night::round()).map(Night::of));
    let thieves: BTreeSet<_> =
        nights.clone().map(|night| (night.thief.index(), night.algorithm.name())).collect();
    let twists: BTreeSet<_> =
        nights.filter_map(|night| Some((night.twist?.index(), night.algorithm.name()))).collect();
    let each = Algorithm::ALL.len();
    assert_eq!(
        (thieves.len(), twists.len()),
        (each * content.thieves.iter().count(), each * content.twists.iter().count())
    );
}

#[test]
fn the_promises_hold_over_varied_play() {
    soak(0..Night::round(), 100);
}

#[test]
#[ignore = "takes a few minutes"]
fn the_promises_hold_over_a_quarter_of_a_million_turns() {
    assert!(soak(1000..2450, 220).turns >= 250_000);
}
