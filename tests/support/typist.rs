//! The careful bot at the keyboard.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Aim, Data, Difficulty, Seed};
use duskwalk::game::{Action, Game, Phase, PlayerView, Vision};
use duskwalk::grid::Dir;
use duskwalk::tui::{App, Context, Depth, GameSetup, Play, Scope, Screen};

/// What a [`Typescript`] takes for granted.
pub const NEVER_ASK: &str = "(ask_before_exposure: false, animations: false)";

/// A run, and for each of its actions the names of the default keys that give it.
pub struct Typescript {
    pub seed: Seed,
    pub actions: Vec<(Action, String)>,
    pub last_view: PlayerView,
}

impl Typescript {
    /// The first seed on which the bot lives until the condition holds.
    pub fn until(difficulty: Difficulty, is_done: impl Fn(&PlayerView) -> bool) -> Self {
        let saves = tempfile::tempdir().unwrap();
        std::fs::write(saves.path().join("settings.ron"), NEVER_ASK).unwrap();
        let context = Context::new(Data::default(), saves.path().to_owned(), Depth::TrueColour).unwrap();
        let begin = |seed| Game::in_keep(&context.content, seed, difficulty, Vision::default());
        let attempt = |seed| {
            let (mut game, mut bot, mut actions) = (begin(seed), Bot::new(BotKind::Careful), Vec::new());
            while !is_done(game.view()) {
                if game.view().run.ending().is_some() || actions.len() > 20_000 {
                    return None;
                }
                actions.push(bot.choose(game.view()));
                game.act(*actions.last()?).unwrap();
            }
            Some((seed, actions))
        };
        let (seed, actions) =
            (1..50).map(Seed).find_map(attempt).expect("the bot gets that far on some seed");

        let mut game = begin(seed);
        let play = GameSetup::keep(seed, difficulty).begin(Vision::default(), &context).unwrap();
        let mut app = App::new(play, context);
        let last = [None].into_iter().chain(actions.iter().copied().map(Some));
        let typed = |(&action, last)| (action, type_out(&mut app, &mut game, action, last));
        let actions = actions.iter().zip(last).map(typed).collect();
        Self { seed, actions, last_view: game.view().clone() }
    }
}

/// Does an action on the screen and in the game beside it. Whether the screen has a page open, wants a direction or
/// asks first is found by trying.
fn type_out(app: &mut App, game: &mut Game, action: Action, last: Option<Action>) -> String {
    fn play(app: &App) -> &Play {
        app.screen().unwrap()
    }
    let progress = |view: &PlayerView| (view.briefing.floor, view.tally.turns, view.thief.clone());
    let is_reading = play(app).scope() == Scope::Menu && game.view().run.phase == Phase::Sneaking;
    let would_haul_on = matches!((last, action), (Some(Action::Haul(way)), Action::Step(dir)) if way == dir);
    let (keys, direction) = keys_for(game.view(), action);
    let mut groups = [format!("{} {keys}", if is_reading || would_haul_on { "Esc" } else { "" })]
        .into_iter()
        .chain(direction)
        .chain(["Enter".into()]);
    game.act(action).unwrap();
    let mut typed = String::new();
    while typed.is_empty() || progress(play(app).view()) != progress(game.view()) {
        let group = groups.next().unwrap_or_else(|| panic!("{typed} did not give {action:?}"));
        group.split_whitespace().for_each(|key| app.press(key.parse().unwrap()));
        typed += &format!("{group} ");
    }
    typed
}

/// The keys, and the direction to give if one is asked for.
fn keys_for(view: &PlayerView, action: Action) -> (String, Option<String>) {
    let way = |dir: Dir| ["k", "u", "l", "n", "j", "b", "h", "y"][dir as usize].to_owned();
    let verb = |key: &str, dir| (key.to_owned(), Some(way(dir)));
    let times = |key: &str, times: i32| format!("{key} ").repeat(times as usize);
    let row = |row: usize| format!("Home {}Enter", times("j", row as i32));
    let keys = match action {
        Action::Step(dir) => way(dir),
        Action::Wait => ".".to_owned(),
        Action::Dash(dir) => return verb("d", dir),
        Action::Haul(dir) => return verb("z", dir),
        Action::Peep(dir) => return verb("p", dir),
        Action::Close(dir) => return verb("c", dir),
        Action::Rob(dir) => return verb("r", dir),
        Action::KnockOut(dir) => return verb("a", dir),
        Action::Use { slot, .. } if view.content.tools[view.thief.tools[slot].kind].aim == Aim::Here => {
            format!("t {}", row(slot))
        }
        // Wherever the cursor begins, it is taken to the top left corner and counted out from there.
        Action::Use { slot, target } => {
            let size = view.memory.size();
            let corner = times("K", size.height() / 4 + 1) + &times("H", size.width() / 4 + 1);
            let out = [("J", target.y / 4), ("j", target.y % 4), ("L", target.x / 4), ("l", target.x % 4)];
            format!("t {} {corner}{}Enter", row(slot), out.map(|(key, count)| times(key, count)).concat())
        }
        Action::Buy(offer) => row(offer),
        Action::GoOn => "l Enter".to_owned(),
        Action::GoBy(way) => format!("l {}Enter", times("j", way as i32)),
        _ => panic!("no bot asks for {action:?}"),
    };
    (keys, None)
}
