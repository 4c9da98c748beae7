//! The cost of a whole turn in a chase: every monster's sight, light, sound and route, then the thief's
//! view and the forecast of his nine moves. Run it with `cargo bench --bench turn`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use duskwalk::content::{Blueprint, Content, Difficulty, PlacedLight, PlacedMonster, Repose};
use duskwalk::game::world::Mind;
use duskwalk::game::{Action, Game, ResolvedAction, Stance, Vision};
use duskwalk::grid::{Area, Dir, Grid, Pos, Size};
use duskwalk::lab::scatter::scatter;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

const SCENE_SIDE: i32 = 256;
const WALLS_PERCENT: u32 = 10;
const TORCH_SPACING: i32 = 12;
const HUNTERS: [&str; 5] = ["guard", "guard", "lantern-bearer", "archer", "hound"];
/// The ground that each hunter starts with. Fifty then begin within the thief's sight.
const CELLS_A_HUNTER: usize = 16;
const CHASES: u64 = 200;
/// Short enough that few hunters lose the thief and fall to searching.
const TURNS_A_CHASE: usize = 20;

struct Setting {
    side: i32,
    hunters: usize,
    turns: Vec<Duration>,
    still_hunting: usize,
}

impl Setting {
    fn new(side: i32, hunters: usize) -> Self {
        Self { side, hunters, turns: Vec::new(), still_hunting: 0 }
    }

    fn chase(&mut self, seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = hunted(&self.scene(&mut rng));
        let away = Dir::ALL[seed as usize % Dir::ALL.len()];
        for _ in 0..TURNS_A_CHASE {
            let action = flee(&game, away);
            let began = Instant::now();
            black_box(game.act(action).expect("the move was checked"));
            for action in Dir::ALL.map(Action::Step).into_iter().chain([Action::Wait]) {
                black_box(game.view().forecast(action));
            }
            self.turns.push(began.elapsed());
            let hunting = game.world().crowd.all().iter().filter(|m| m.stance() == Stance::Hunting);
            self.still_hunting += hunting.count();
        }
    }

    /// The standard scatter map with torches, in the corner of open ground if the map is larger.
    fn scene(&self, rng: &mut Xoshiro256PlusPlus) -> Blueprint {
        let content = Content::shipped();
        let [floor, wall] = ["floor", "wall"].map(|name| content.terrain.named(name).expect("shipped"));
        let walls = scatter(Size::new(SCENE_SIDE, SCENE_SIDE), WALLS_PERCENT);
        let is_wall = |pos| walls.size().contains(pos) && walls.is_opaque(pos);
        let terrain =
            Grid::from_fn(Size::new(self.side, self.side), |pos| if is_wall(pos) { wall } else { floor });
        let mut scene = Blueprint::bare(terrain);

        let has_torch = |pos: Pos| pos.x % TORCH_SPACING == 0 && pos.y % TORCH_SPACING == 0;
        let torch = content.lights.named("torch").expect("shipped");
        let sconces = walls.size().positions().filter(|&pos| has_torch(pos) && !is_wall(pos));
        scene.lights = sconces.map(|at| PlacedLight { kind: torch, at }).collect();

        let free = |area: Area| -> Vec<_> {
            area.positions().filter(|&pos| !is_wall(pos) && !has_torch(pos)).collect()
        };
        let middle = Pos::new(SCENE_SIDE / 2, SCENE_SIDE / 2);
        let start = *free(Area::around(middle, 40)).choose(rng).expect("most cells are free");
        let mut posts = free(Area::around(start, (self.hunters * CELLS_A_HUNTER).isqrt() as i32 / 2));
        posts.retain(|&pos| pos != start);
        posts.shuffle(rng);
        let hunter = |(at, name): (Pos, &&str)| PlacedMonster {
            kind: content.monsters.named(name).expect("shipped"),
            at,
            facing: Dir::toward(at, start).unwrap_or(Dir::North),
            patrol: Vec::new(),
            holds: None,
            name: None,
            state: Repose::Awake,
        };
        scene.monsters =
            posts.into_iter().zip(HUNTERS.iter().cycle()).take(self.hunters).map(hunter).collect();
        scene.start = Some(start);
        scene
    }

    fn micros_at(&self, percentile: usize) -> f64 {
        self.turns[(self.turns.len() - 1) * percentile / 100].as_secs_f64() * 1e6
    }
}

/// Every monster has just been told where the thief is, and he has the health to last.
fn hunted(scene: &Blueprint) -> Game {
    let calm = Game::on_map(&Content::shipped(), scene, Difficulty::Normal, Vision::default());
    let calm = calm.expect("the scene has a start");
    let mut world = calm.world().clone();
    (world.thief.health, world.thief.max_health) = (99, 99);
    for monster in world.crowd.all_mut() {
        monster.mind = Mind::Hunting { at: world.thief.pos, heading: None, turns: 99 };
    }
    Game::resume(world, calm.view().run.clone(), calm.view().memory.clone())
}

/// A noisy dash when he has the breath, or else a step, as near to one direction as there is room for.
fn flee(game: &Game, away: Dir) -> Action {
    let ways = [0, 1, -1, 2, -2, 3, -3].map(|eighths| away.turned(eighths));
    let mut moves = ways.into_iter().flat_map(|dir| [Action::Dash(dir), Action::Step(dir)]);
    moves
        .find(|&action| matches!(game.view().resolve(action), Ok(ResolvedAction::Go { .. })))
        .unwrap_or(Action::Wait)
}

fn main() {
    let mut settings = [Setting::new(SCENE_SIDE, 50), Setting::new(1024, 50), Setting::new(SCENE_SIDE, 500)];
    for seed in 0..CHASES {
        settings.iter_mut().for_each(|setting| setting.chase(seed));
    }
    settings.iter_mut().for_each(|setting| setting.turns.sort_unstable());

    println!("| map | monsters | hunting | median µs | 99th percentile µs | against the first |");
    println!("|---|---|---|---|---|---|");
    for setting in &settings {
        let Setting { side, hunters, turns, still_hunting } = setting;
        let (median, slow) = (setting.micros_at(50), setting.micros_at(99));
        println!(
            "| {side} × {side} | {hunters} | {}% | {median:.0} | {slow:.0} | {:.2} |",
            100 * still_hunting / (hunters * turns.len()),
            slow / settings[0].micros_at(99),
        );
    }
}
