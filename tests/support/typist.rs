//! The careful bot at the keyboard.

use duskwalk::bot::{Bot, BotKind};
use duskwalk::content::{Aim, Content, Difficulty, Seed};
use duskwalk::game::{Action, Game, PlayerView, Vision};
use duskwalk::grid::Dir;

/// What a [`Typescript`] takes for granted.
pub const NEVER_ASK: &str = "(ask_before_exposure: false, animations: false)";

/// A run, and for each of its actions the names of the default keys that give it.
pub struct Typescript {
    pub seed: Seed,
    pub actions: Vec<String>,
    pub last_view: PlayerView,
}

impl Typescript {
    /// The first seed on which the bot lives until the condition holds.
    pub fn until(difficulty: Difficulty, is_done: impl Fn(&PlayerView) -> bool) -> Self {
        let attempt = |seed| {
            let mut game = Game::in_keep(&Content::shipped(), seed, difficulty, Vision::default());
            let (mut bot, mut actions) = (Bot::new(BotKind::Careful), Vec::new());
            while !is_done(game.view()) {
                if game.view().run.ending().is_some() || actions.len() > 20_000 {
                    return None;
                }
                let action = bot.choose(game.view());
                actions.push(keys_for(game.view(), action));
                game.act(action).unwrap();
            }
            Some(Self { seed, actions, last_view: game.view().clone() })
        };
        (1..50).map(Seed).find_map(attempt).expect("the bot gets that far on some seed")
    }
}

fn keys_for(view: &PlayerView, action: Action) -> String {
    let way = |dir: Dir| ["k", "u", "l", "n", "j", "b", "h", "y"][dir as usize];
    let verb = |key: &str, action: fn(Dir) -> Action, dir| {
        let is_a_choice = Dir::ALL.into_iter().filter(|&dir| view.resolve(action(dir)).is_ok()).count() > 1;
        if is_a_choice { format!("{key} {}", way(dir)) } else { key.to_owned() }
    };
    let times = |key: &str, times: i32| format!("{key} ").repeat(times as usize);
    let row = |row: usize| format!("Home {}Enter", times("j", row as i32));
    match action {
        Action::Step(dir) => way(dir).to_owned(),
        Action::Wait => ".".to_owned(),
        Action::Dash(dir) => format!("d {}", way(dir)),
        Action::Peep(dir) => verb("p", Action::Peep, dir),
        Action::Close(dir) => verb("c", Action::Close, dir),
        Action::Rob(dir) => verb("r", Action::Rob, dir),
        Action::KnockOut(dir) => verb("a", Action::KnockOut, dir),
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
        Action::GoOn => "End Enter".to_owned(),
        _ => panic!("no bot asks for {action:?}"),
    }
}
