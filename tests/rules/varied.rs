//! Seeded games and seeded play, for the tests of what must always hold.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{
    Blueprint, Content, Difficulty, Passage, Pickup, PlacedLight, PlacedMonster, Repose, Seed,
};
use duskwalk::game::{Action, Game, Phase, PlayerView, Run, Vision};
use duskwalk::grid::{Dir, Grid, Pos, Size};
use duskwalk::levelgen::generate;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

pub type Rng = Xoshiro256PlusPlus;

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Every kind of terrain, light, item and monster, thrown together: far more awkward than any real floor.
pub fn jumble(rng: &mut Rng) -> Blueprint {
    let content = Content::shipped();
    let [floor, wall, door] = ["floor", "wall", "door"].map(|name| content.terrain.named(name).unwrap());
    let odd: Vec<_> =
        content.terrain.iter().filter(|(_, def)| !def.is_exit()).map(|(kind, _)| kind).collect();
    let walls = rng.random_range(5..25);
    let mut blueprint =
        Blueprint::bare(Grid::from_fn(Size::new(36, 24), |_| match rng.random_range(0..100) {
            roll if roll < walls => wall,
            roll if roll < walls + 3 => door,
            roll if roll < walls + 18 => *odd.choose(rng).unwrap(),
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
        let kind = content.monsters.iter().choose(rng).unwrap().0;
        let patrol = (0..rng.random_range(0..4)).map(|_| place()).collect();
        let state = if rng.random_ratio(1, 8) { Repose::Asleep } else { Repose::Awake };
        let facing = *Dir::ALL.choose(rng).unwrap();
        blueprint.monsters.push(PlacedMonster {
            kind,
            at: place(),
            facing,
            patrol,
            holds: None,
            name: None,
            state,
        });
    }
    blueprint
}

pub fn generated(seed: u64) -> Blueprint {
    generate(&Content::shipped(), Seed(seed), (seed % 8 + 1) as u8, Difficulty::Normal)
}

/// A game with every tool, a few talents, and health enough to see a long chase through.
pub fn game_on(mut blueprint: Blueprint, vision: Vision, rng: &mut Rng) -> Game {
    let content = Content::shipped();
    blueprint.kit = Some(content.tools.iter().map(|(kind, _)| kind).collect());
    blueprint.talents =
        content.talents.iter().map(|(kind, _)| kind).filter(|_| rng.random_ratio(1, 6)).collect();
    let game = Game::on_map(&content, &blueprint, Difficulty::Normal, vision).unwrap();
    let mut world = game.world().clone();
    (world.thief.health, world.thief.max_health) = (25, 25);
    resumed(&game, world)
}

pub fn resumed(game: &Game, world: duskwalk::game::world::World) -> Game {
    let run: Run = game.view().run.clone();
    Game::resume(world, run, game.view().memory.clone())
}

/// Plays by turns as each bot would and at random, with every move and tool.
pub struct Player {
    pub rng: Rng,
    bots: [Bot; 2],
    style: usize,
}

impl Player {
    pub fn new(rng: Rng) -> Self {
        Self { rng, bots: [BotKind::Careful, BotKind::Reckless].map(Bot::new), style: 0 }
    }

    /// An action that takes a turn, or `None` once the floor is over.
    pub fn choose(&mut self, view: &PlayerView) -> Option<Action> {
        (view.run.phase == Phase::Sneaking).then_some(())?;
        if self.rng.random_ratio(1, 15) {
            self.style = *[0, 0, 1, 2, 2].choose(&mut self.rng).unwrap();
        }
        Some(match self.bots.get_mut(self.style) {
            Some(bot) => bot.choose(view),
            None => std::iter::repeat_with(|| any_action(view, &mut self.rng))
                .find(|&action| view.resolve(action).is_ok())?,
        })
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
        7..11 => Action::Use { slot: rng.random_range(0..18), target },
        _ => Action::Step(dir),
    }
}
