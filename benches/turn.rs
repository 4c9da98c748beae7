//! The cost of a whole turn in a chase: every monster's sight, light, sound and route, then the thief's
//! view and the forecast of his nine moves. Then the cost of a change to a plan, from the key to the drawn
//! screen. Run it with `cargo bench --bench turn`.

// Only its screen is used here.
#[allow(dead_code)]
#[path = "../tests/support/driver.rs"]
mod driver;

use std::hint::black_box;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use driver::{Driver, context};
use duskwalk::content::script::{Consequence, Trigger, When, builtin};
use duskwalk::content::{Blueprint, Content, Difficulty, Gait, Id, PlacedLight, PlacedMonster, Repose, Seed};
use duskwalk::game::generate;
use duskwalk::game::world::Mind;
use duskwalk::game::{Action, Game, LONGEST_PLAN, Phase, Plan, ResolvedAction, Stance, Vision};
use duskwalk::grid::{Area, Dir, Grid, Pos, Size};
use duskwalk::lab::scatter::scatter;
use duskwalk::session::Session;
use duskwalk::tui::Play;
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
const CROWD: usize = 50;
/// Making a floor and laying a plan on the screen take far longer than what is timed.
const FLOORS: u64 = 10;

#[derive(Clone, Copy)]
enum Ground {
    /// A square of this side.
    Scatter(i32),
    LastFloor,
}

struct Setting {
    ground: Ground,
    monsters: usize,
    is_hunted: bool,
    turns: Vec<Duration>,
    still_hunting: usize,
}

impl Setting {
    fn new(ground: Ground, monsters: usize, is_hunted: bool) -> Self {
        Self { ground, monsters, is_hunted, turns: Vec::new(), still_hunting: 0 }
    }

    fn chase(&mut self, seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let scene = match self.ground {
            Ground::Scatter(side) => self.scattered(side, &mut rng),
            Ground::LastFloor => last_floor(seed, self.monsters, &mut rng),
        };
        let mut game = begin(&scene, self.is_hunted);
        let away = Dir::ALL[seed as usize % Dir::ALL.len()];
        for _ in 0..TURNS_A_CHASE {
            if game.view().run.phase != Phase::Sneaking {
                break;
            }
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
    fn scattered(&self, side: i32, rng: &mut Xoshiro256PlusPlus) -> Blueprint {
        let content = Content::shipped();
        let [floor, wall] = ["floor", "wall"].map(|name| content.terrain.named(name).expect("shipped"));
        let walls = scatter(Size::new(SCENE_SIDE, SCENE_SIDE), WALLS_PERCENT);
        let is_wall = |pos| walls.size().contains(pos) && walls.is_opaque(pos);
        let terrain = Grid::from_fn(Size::new(side, side), |pos| if is_wall(pos) { wall } else { floor });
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
        let mut posts = free(Area::around(start, (self.monsters * CELLS_A_HUNTER).isqrt() as i32 / 2));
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
            posts.into_iter().zip(HUNTERS.iter().cycle()).take(self.monsters).map(hunter).collect();
        scene.start = Some(start);
        scene
    }
}

/// The night's last floor, with more of its own watch on rounds of their own, and all of it known to the thief.
fn last_floor(seed: u64, monsters: usize, rng: &mut Xoshiro256PlusPlus) -> Blueprint {
    let content = Content::shipped();
    static MADE: [OnceLock<Blueprint>; FLOORS as usize] = [const { OnceLock::new() }; _];
    let make = || generate(&content, Seed(seed % FLOORS), u8::MAX, Difficulty::Normal);
    let mut floor = MADE[(seed % FLOORS) as usize].get_or_init(make).clone();
    let walks = |monster: &&PlacedMonster| content.monsters[monster.kind].gait == Gait::Walks;
    let watch: Vec<_> = floor.monsters.iter().filter(walks).map(|monster| monster.kind).collect();
    let is_free = |&pos: &Pos| {
        content.terrain[floor.terrain[pos]].is_ground()
            && floor.start != Some(pos)
            && floor.lights.iter().all(|light| light.at != pos)
            && floor.monsters.iter().all(|monster| monster.at != pos)
    };
    let mut free: Vec<_> = floor.terrain.size().positions().filter(is_free).collect();
    free.shuffle(rng);
    let more = free.chunks_exact(2).zip(watch.into_iter().cycle()).map(|(round, kind)| PlacedMonster {
        kind,
        at: round[0],
        facing: Dir::South,
        patrol: round.to_vec(),
        holds: None,
        name: None,
        state: Repose::Awake,
    });
    floor.monsters.extend(more.take(monsters.saturating_sub(floor.monsters.len())));
    let known =
        [Consequence::Reveal(Id::new(builtin::EVERYWHERE)), Consequence::Roster(Id::new(builtin::ANYONE))];
    floor.script.triggers.push(Trigger::once(When::Start, known.into()));
    floor
}

/// The thief has the health to last. If he is hunted, every monster has just been told where he is.
fn begin(scene: &Blueprint, is_hunted: bool) -> Game {
    let calm = Game::on_map(&Content::shipped(), scene, Difficulty::Normal, Vision::default());
    let calm = calm.expect("the scene has a start");
    let mut world = calm.world().clone();
    (world.thief.health, world.thief.max_health) = (99, 99);
    for monster in world.crowd.all_mut().iter_mut().filter(|_| is_hunted) {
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

/// Lays a whole plan of waits on a screen of 200 by 60. Gives the times to take out its last step, to add it
/// again, and to take out and put back its first, after which every later step is played anew.
fn change_a_plan(seed: u64) -> [Duration; 4] {
    let game = begin(&last_floor(seed, CROWD, &mut Xoshiro256PlusPlus::seed_from_u64(seed)), false);
    assert_eq!(Plan::of(game.view(), [Action::Wait; LONGEST_PLAN]).steps().len(), LONGEST_PLAN);
    let saves = tempfile::tempdir().expect("there is room for a folder");
    let mut screen = Driver::new(Play::new(Session::new(game), None), context(saves.path()));
    screen.resize(200, 60).press("P").press(&". ".repeat(LONGEST_PLAN));
    let mut time = |first: &str, key| {
        let before = screen.press(first).text();
        let began = Instant::now();
        screen.press(key);
        let taken = began.elapsed();
        assert!(screen.text() != before, "{key} changed nothing:\n{before}");
        taken
    };
    [time("", "Backspace"), time("", "."), time(&"[ ".repeat(LONGEST_PLAN - 1), "Backspace"), time("", ".")]
}

/// The median and the 99th percentile, in microseconds.
fn spread(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort_unstable();
    [50, 99].map(|percentile| times[(times.len() - 1) * percentile / 100].as_secs_f64() * 1e6)
}

fn main() {
    // Under `cargo test --bench turn` it only shows that it runs.
    let chases = if std::env::args().any(|argument| argument == "--bench") { CHASES } else { 8 };
    let mut settings = [
        Setting::new(Ground::Scatter(SCENE_SIDE), CROWD, true),
        Setting::new(Ground::Scatter(1024), CROWD, true),
        Setting::new(Ground::Scatter(SCENE_SIDE), 500, true),
        Setting::new(Ground::LastFloor, CROWD, true),
        Setting::new(Ground::LastFloor, CROWD, false),
    ];
    for seed in 0..chases {
        settings.iter_mut().for_each(|setting| setting.chase(seed));
    }

    println!("| map | monsters | hunting | median µs | 99th percentile µs | against the first |");
    println!("|---|---|---|---|---|---|");
    let [_, first] = spread(settings[0].turns.clone());
    for Setting { ground, monsters, turns, still_hunting, .. } in settings {
        let map = match ground {
            Ground::Scatter(side) => format!("{side} × {side}"),
            Ground::LastFloor => "the last floor".to_owned(),
        };
        let (hunting, [median, slow]) = (100 * still_hunting / (monsters * turns.len()), spread(turns));
        println!("| {map} | {monsters} | {hunting}% | {median:.0} | {slow:.0} | {:.2} |", slow / first);
    }

    println!(
        "\n| a plan of {LONGEST_PLAN} turns among {CROWD} known monsters, key to screen | median µs | 99th percentile µs |"
    );
    println!("|---|---|---|");
    let plans: Vec<_> = (0..chases.min(FLOORS)).map(change_a_plan).collect();
    let changes =
        ["take out the last step", "add the last step", "take out the first step", "put in a first step"];
    for (index, change) in changes.into_iter().enumerate() {
        let [median, slow] = spread(plans.iter().map(|times| times[index]).collect());
        println!("| {change} | {median:.0} | {slow:.0} |");
    }
}
