//! Seeded games and seeded play, for the tests of what must always hold.

#[path = "../support/scripts.rs"]
pub mod scripts;

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::script::{Consequence, Trigger, When, builtin};
use duskwalk::content::{
    Blueprint, Content, Difficulty, Id, Kind, MonsterDef, Num, Passage, Pickup, PlacedLight, PlacedMonster,
    Repose, Seed, ThiefDef, TwistDef,
};
use duskwalk::fov::Algorithm;
use duskwalk::game::world::World;
use duskwalk::game::{Action, Destination, Game, Journey, Phase, PlayerView, Vision};
use duskwalk::grid::{Dir, Grid, Pos, Size};
use duskwalk::levelgen::{Itinerary, Order, draft};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

pub type Rng = Xoshiro256PlusPlus;

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A thief, a twist or none, and an algorithm. The first [`Night::round`] seeds have each thief and each twist
/// under each algorithm, and as many rounds as there are thieves have every three.
#[derive(Clone, Copy, Debug)]
pub struct Night {
    pub seed: u64,
    pub thief: Kind<ThiefDef>,
    pub twist: Option<Kind<TwistDef>>,
    pub algorithm: Algorithm,
}

impl Night {
    pub fn round() -> u64 {
        (Algorithm::ALL.len() * (Content::shipped().twists.iter().count() + 1)) as u64
    }

    pub fn of(seed: u64) -> Self {
        let content = Content::shipped();
        let (round, place) = ((seed / Self::round()) as usize, (seed % Self::round()) as usize);
        let (twist, algorithm) = (place / Algorithm::ALL.len(), place % Algorithm::ALL.len());
        let thieves: Vec<_> = content.thieves.iter().map(|(kind, _)| kind).collect();
        Self {
            seed,
            thief: thieves[(twist + algorithm + round) % thieves.len()],
            twist: content.twists.iter().nth(twist).map(|(kind, _)| kind),
            algorithm: Algorithm::ALL[algorithm],
        }
    }

    pub fn vision(self) -> Vision {
        Vision { algorithm: self.algorithm, ..Vision::default() }
    }

    /// Any floor of the night in the keep, by any route.
    pub fn floor(self) -> Blueprint {
        let (content, mut rng) = (Content::shipped(), rng(!self.seed));
        let night = Itinerary { content: &content, campaign: content.campaign(None), seed: Seed(self.seed) };
        let (mut route, floors) = (Vec::new(), night.follow(&[], usize::MAX).len());
        for _ in 0..rng.random_range(1..=floors) {
            route.extend(night.ways_on(&route).choose(&mut rng).cloned());
        }
        route.last_mut().unwrap().twist = self.twist.map(|kind| content.twists[kind].id.clone());
        Blueprint {
            thief: Some(self.thief),
            ..night.blueprint(&route, &[], |order| draft(night.content, &order, Difficulty::Normal).blueprint)
        }
    }

    /// Gives a drawn floor this thief and this twist, but for the twist's monsters.
    pub fn falls_on(self, mut blueprint: Blueprint) -> Blueprint {
        let content = Content::shipped();
        for twist in self.twist.iter().map(|&kind| &content.twists[kind]) {
            blueprint.perks.extend(&twist.perks);
            blueprint.script.triggers.extend(twist.triggers.clone());
        }
        Blueprint { thief: Some(self.thief), ..blueprint }
    }

    /// The kinds of monster that the twist brings.
    pub fn extras(self) -> Vec<Kind<MonsterDef>> {
        let content = Content::shipped();
        let watch = self.twist.iter().flat_map(|&kind| &content.twists[kind].watch);
        watch.filter_map(|posting| content.monsters.find(&posting.kind)).collect()
    }

    /// A game on a real floor, often with the alert already high.
    pub fn on_a_floor(self, rng: &mut Rng) -> Game {
        let mut blueprint = self.floor();
        let alert = Consequence::Add(Id::new(builtin::ALERT), Num::clamped(rng.random_range(-20..20).max(0)));
        blueprint.script.triggers.push(Trigger::once(When::Start, vec![alert]));
        game_on(blueprint, self.vision(), rng)
    }

    /// A game on the largest generated floor, much of which is out of all sight and hearing.
    pub fn on_a_large_floor(self, rng: &mut Rng) -> Game {
        let content = Content::shipped();
        let largest = content.floors.iter().max_by_key(|floor| floor.size.0.get()).unwrap();
        let floor = draft(&content, &Order::plain(largest, Seed(self.seed), 1), Difficulty::Normal).blueprint;
        game_on(self.falls_on(floor), self.vision(), rng)
    }

    /// Two in three have random triggers.
    pub fn in_a_jumble(self, rng: &mut Rng) -> Game {
        let mut blueprint = jumble(self.extras(), rng);
        if rng.random_ratio(2, 3) {
            scripts::add_script(&mut blueprint, 20, rng);
        }
        game_on(self.falls_on(blueprint), self.vision(), rng)
    }
}

/// Every kind of terrain, light, item and monster, thrown together: far more awkward than any real floor.
fn jumble(mut cast: Vec<Kind<MonsterDef>>, rng: &mut Rng) -> Blueprint {
    let content = Content::shipped();
    let [floor, wall, door] = ["floor", "wall", "door"].map(|name| content.terrain.named(name).unwrap());
    let odd: Vec<_> =
        content.terrain.iter().filter(|(_, def)| !def.is_exit()).map(|(kind, _)| kind).collect();
    let loads: Vec<_> =
        odd.iter().copied().filter(|&kind| content.terrain[kind].movable().is_some()).collect();
    let walls = rng.random_range(5..25);
    let mut blueprint =
        Blueprint::bare(Grid::from_fn(Size::new(36, 24), |_| match rng.random_range(0..100) {
            roll if roll < walls => wall,
            roll if roll < walls + 3 => door,
            roll if roll < walls + 5 => *loads.choose(rng).unwrap(),
            roll if roll < walls + 20 => *odd.choose(rng).unwrap(),
            _ => floor,
        }));
    let open = |(pos, kind): (Pos, &_)| (content.terrain[*kind].passage == Passage::Open).then_some(pos);
    let mut free: Vec<_> = blueprint.terrain.iter().filter_map(open).collect();
    free.shuffle(rng);
    let mut place = || free.pop().unwrap();

    blueprint.start = Some(place());
    blueprint.bell = Some(70);
    for _ in 0..10 {
        blueprint
            .lights
            .push(PlacedLight { kind: content.lights.iter().choose(rng).unwrap().0, at: place() });
        blueprint.items.push((place(), Pickup::Item(content.items.iter().choose(rng).unwrap().0)));
    }
    for _ in 0..rng.random_range(4..20) {
        cast.push(content.monsters.iter().choose(rng).unwrap().0);
    }
    for kind in cast {
        let patrol = (0..rng.random_range(0..4)).map(|_| place()).collect();
        let state = if rng.random_ratio(1, 8) { Repose::Asleep } else { Repose::Awake };
        let facing = *Dir::ALL.choose(rng).unwrap();
        blueprint.monsters.push(PlacedMonster {
            kind,
            name: None,
            at: place(),
            facing,
            patrol,
            holds: None,
            state,
        });
    }
    blueprint
}

/// A game with every tool, a few talents and relics, and health enough to see a long chase through.
fn game_on(mut blueprint: Blueprint, vision: Vision, rng: &mut Rng) -> Game {
    let content = Content::shipped();
    let is_a_calling = |id: &Id| content.thieves.iter().any(|(_, thief)| thief.talents.contains(id));
    let talents = content.talents.iter().filter(|(_, def)| !is_a_calling(&def.id) && rng.random_ratio(1, 8));
    blueprint.talents = talents.map(|(kind, _)| kind).collect();
    blueprint.kit = Some(content.tools.iter().map(|(kind, _)| kind).collect());
    let game = Game::on_map(&content, &blueprint, Difficulty::Normal, vision).unwrap();
    altered(&game, |world| (world.thief.health, world.thief.max_health) = (25, 25))
}

pub fn resumed(game: &Game, world: World) -> Game {
    Game::resume(world, game.view().run.clone(), game.view().memory.clone())
}

pub fn altered(game: &Game, change: impl FnOnce(&mut World)) -> Game {
    let mut world = game.world().clone();
    change(&mut world);
    resumed(game, world)
}

/// Plays by turns as a traveller, as the reckless bot, at random among the moves marked safe, and wholly at random.
pub struct Player {
    pub rng: Rng,
    style: Style,
    bot: Bot,
}

enum Style {
    Travelling(Box<Journey>),
    Reckless,
    Wary,
    Random,
}

impl Player {
    pub fn new(rng: Rng) -> Self {
        Self { rng, style: Style::Wary, bot: Bot::new(BotKind::Reckless) }
    }

    /// An action that takes a turn, or `None` once the floor is over.
    pub fn choose(&mut self, view: &PlayerView) -> Option<Action> {
        (view.run.phase == Phase::Sneaking).then_some(())?;
        let rng = &mut self.rng;
        if rng.random_ratio(1, 10) {
            let goal = view.goals().filter_map(|status| status.lead).choose(rng).filter(|_| rng.random());
            self.style = match rng.random_range(0..8) {
                0..4 => Style::Travelling(Box::new(Journey::new(
                    view,
                    goal.map_or(Destination::Unexplored, Destination::Cell),
                ))),
                4 => Style::Reckless,
                5 => Style::Wary,
                _ => Style::Random,
            };
        }
        // Loads are too few for chance alone to move many.
        let haul = Action::Haul(*Dir::ALL.choose(rng).unwrap());
        if rng.random_ratio(1, 4) && view.resolve(haul).is_ok() {
            return Some(haul);
        }
        let chosen = match &mut self.style {
            Style::Travelling(journey) => journey.next(view).ok(),
            Style::Reckless => Some(self.bot.choose(view)),
            Style::Wary | Style::Random => None,
        };
        if chosen.is_none() && matches!(self.style, Style::Travelling(_)) {
            self.style = Style::Wary;
        }
        let mut possible =
            std::iter::repeat_with(|| any_action(view, rng)).filter(|&action| view.resolve(action).is_ok());
        let tries = if matches!(self.style, Style::Wary) { 6 } else { 0 };
        let is_safe = |&action: &Action| view.forecast(action).is_some_and(|forecast| forecast.is_safe());
        chosen.or_else(|| possible.by_ref().take(tries).find(is_safe)).or_else(|| possible.next())
    }
}

pub fn any_action(view: &PlayerView, rng: &mut Rng) -> Action {
    let dir = *Dir::ALL.choose(rng).unwrap();
    let reach = *[0, 1, 4].choose(rng).unwrap();
    let near = view.thief.pos + Pos::new(rng.random_range(-reach..=reach), rng.random_range(-reach..=reach));
    let target =
        view.monsters.choose(rng).filter(|_| rng.random_ratio(1, 3)).map_or(near, |monster| monster.pose.pos);
    match rng.random_range(0..20) {
        0..2 => Action::Wait,
        2 => Action::Dash(dir),
        3 => Action::Peep(dir),
        4 => Action::Close(dir),
        5 => Action::Rob(dir),
        6 => Action::KnockOut(dir),
        7..11 => Action::Use { slot: rng.random_range(0..=view.thief.tools.len()), target },
        11 => Action::Haul(dir),
        _ => Action::Step(dir),
    }
}
