//! A game drawn as a picture. Digits in the picture mark floor cells, and `$1` in the map's other fields
//! stands for the position of the 1.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use duskwalk::content::{Content, Data, Difficulty, Id, Seed, parse_map};
use duskwalk::game::world::{Monster, Verdict, World};
use duskwalk::game::{Action, Danger, Event, Game, Outset, PlayerView, Refusal, Risk, Stance, Vision};
use duskwalk::grid::{Dir, Pos};

use crate::varied::altered;

/// The shipped content under the mod in `props/`, which fixes the rules' figures and adds small campaigns.
pub fn props() -> Arc<Content> {
    static PROPS: LazyLock<Arc<Content>> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rules/props");
        Data::new(Some(&folder)).content().unwrap_or_else(|mistakes| panic!("{mistakes}"))
    });
    Arc::clone(&PROPS)
}

pub fn campaign(name: &str, seed: u64) -> Game {
    let outset = Outset { campaign: Some(Id::new(name)), seed: Seed(seed), ..Outset::default() };
    Game::set_out(&props(), &outset, Vision::default())
}

/// The game a turn later, with its floor won from where the thief stands.
pub fn won(game: &Game) -> Game {
    let mut game = altered(game, |world| world.script.verdict = Some(Verdict::Won));
    game.act(Action::Wait).unwrap();
    game
}

#[derive(Clone)]
pub struct Scene {
    pub game: Game,
    pub events: Vec<Event>,
    rows: Vec<String>,
}

pub fn scene(picture: &str, fields: &str) -> Scene {
    let rows = rows_of(picture);
    let mut scene_fields = fields.to_owned();
    for digit in '1'..='9' {
        if let Some(pos) = find(&rows, digit) {
            scene_fields = scene_fields.replace(&format!("${digit}"), &pos.to_string());
        }
    }
    let plain: Vec<_> =
        rows.iter().map(|row| format!("\"{}\"", row.replace(|c: char| c.is_ascii_digit(), "."))).collect();
    let text = format!("(rows: [{}], {scene_fields})", plain.join(","));
    let content = props();
    let blueprint = parse_map("scene", &text, &content).unwrap_or_else(|mistakes| panic!("{mistakes}"));
    let game = Game::on_map(&content, &blueprint, Difficulty::Normal, Vision::default()).unwrap();
    Scene { game, events: Vec::new(), rows }
}

/// The field for one monster, standing on the 1.
pub fn one(kind: &str, facing: &str) -> String {
    format!("monsters: [(kind: \"{kind}\", at: $1, facing: {facing})],")
}

pub fn rows_of(picture: &str) -> Vec<String> {
    picture.lines().map(str::trim).filter(|row| !row.is_empty()).map(str::to_owned).collect()
}

fn find(rows: &[String], mark: char) -> Option<Pos> {
    (0..).zip(rows).find_map(|(y, row)| Some(Pos::new(row.chars().position(|c| c == mark)? as i32, y)))
}

/// `hjklyubn` step, their capitals dash, and `.` waits.
pub fn action_of(key: char) -> Action {
    match "kulnjbhy".find(key.to_ascii_lowercase()) {
        Some(index) if key.is_uppercase() => Action::Dash(Dir::ALL[index]),
        Some(index) => Action::Step(Dir::ALL[index]),
        None => Action::Wait,
    }
}

/// Every definition must have a test in `source` whose name begins with its own.
pub fn assert_each_has_a_scenario<'a>(ids: impl Iterator<Item = &'a Id>, source: &str) {
    let name = |id: &Id| id.as_str().replace('\'', "").replace([' ', '-'], "_");
    let missing: Vec<_> = ids.filter(|id| !source.contains(&format!("fn {}_", name(id)))).collect();
    assert!(missing.is_empty(), "no scenario for {missing:?}");
}

impl Scene {
    /// Where this character was in the picture.
    pub fn at(&self, mark: char) -> Pos {
        find(&self.rows, mark).unwrap()
    }

    pub fn alter(&mut self, change: impl FnOnce(&mut World)) -> &mut Self {
        self.game = altered(&self.game, change);
        self
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) -> &mut Self {
        let events = self.game.act(action);
        self.events.extend(events.unwrap_or_else(|refusal| panic!("{action:?} was refused: {refusal}")));
        self
    }

    #[track_caller]
    pub fn play(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.act(action_of(key));
        }
        self
    }

    pub fn wait(&mut self, turns: usize) -> &mut Self {
        self.play(&".".repeat(turns))
    }

    /// Gives the turns that it took.
    #[track_caller]
    pub fn wait_until(&mut self, most: usize, done: impl Fn(&Self) -> bool) -> usize {
        for turns in 0..=most {
            if done(self) {
                return turns;
            }
            self.wait(1);
        }
        panic!("still waiting after {most} turns: {:#?}", self.game.world().crowd.all());
    }

    /// Uses the first tool on the cell that had this character.
    #[track_caller]
    pub fn throw(&mut self, mark: char) -> &mut Self {
        self.act(Action::Use { slot: 0, target: self.at(mark) })
    }

    /// Also checks that the refusal cost nothing.
    #[track_caller]
    pub fn refusal(&mut self, action: Action) -> Refusal {
        let before = self.view().clone();
        let refusal = self.game.act(action).unwrap_err();
        assert!(before == *self.view());
        refusal
    }

    pub fn view(&self) -> &PlayerView {
        self.game.view()
    }

    pub fn pos(&self) -> Pos {
        self.view().thief.pos
    }

    pub fn health(&self) -> i32 {
        self.view().thief.health
    }

    pub fn monster(&self, index: usize) -> &Monster {
        &self.game.world().crowd.all()[index]
    }

    /// The stance of the first monster.
    pub fn stance(&self) -> Stance {
        self.monster(0).stance()
    }

    pub fn risk(&self, key: char) -> Risk {
        self.view().forecast(action_of(key)).unwrap().risk
    }

    /// Takes the action, and gives the risk that the forecast gave it, once that has come true.
    #[track_caller]
    pub fn foretold(&mut self, action: Action) -> Risk {
        let risk = self.view().forecast(action).unwrap().risk;
        let crowd = self.act(action).game.world().crowd.all();
        assert_eq!(
            crowd.iter().any(|monster| monster.contact),
            risk != Risk::Safe,
            "{action:?} was {risk:?}"
        );
        risk
    }

    pub fn was_noticed(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Noticed { .. }))
    }

    pub fn ground(&self, mark: char) -> &str {
        self.game.world().stage.ground(self.at(mark)).unwrap().id.as_str()
    }

    pub fn is_lit(&self, mark: char) -> bool {
        self.view().cell(self.at(mark)).lit
    }

    pub fn sees(&self, mark: char) -> bool {
        self.view().in_view(self.at(mark))
    }

    /// The picture again, with `?` where the thief would be glimpsed and `!` where he would be caught.
    #[track_caller]
    pub fn assert_watched(&self, expected: &str) {
        self.assert_drawn(expected, |pos, drawn| match self.view().cell(pos).danger {
            _ if self.view().standing_at(pos).is_some() => drawn,
            Danger::Glimpsed => '?',
            Danger::Caught => '!',
            Danger::Unwatched | Danger::Overlooked => drawn,
        });
    }

    #[track_caller]
    pub fn assert_drawn(&self, expected: &str, draw: impl Fn(Pos, char) -> char) {
        let row =
            |(y, row): (i32, &String)| (0..).zip(row.chars()).map(|(x, c)| draw(Pos::new(x, y), c)).collect();
        let drawn: Vec<String> = (0..).zip(&self.rows).map(row).collect();
        assert!(drawn == rows_of(expected), "the picture is\n{}", drawn.join("\n"));
    }
}
