//! All that the thief knows, and nothing else. Looking and listening, which begin in `perceive`, alone carry anything from the
//! world into it; actions, the forecast and travel are then worked out from the view alone.

mod danger;
mod disclosure;
mod forecast;
mod foresight;
mod hearing;
mod imagine;
mod knowledge;
mod lurking;
mod mechanisms;
mod memory;
mod perceive;
mod prospects;
mod shading;
mod stop;
mod stranding;
mod study;
mod tracking;
mod travel;
mod ways;
mod wiring;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use danger::Danger;
pub use forecast::Forecast;
pub use knowledge::Preview;
pub use mechanisms::Mechanism;
pub use memory::{Image, KnownMonster, Memory, Recalled, Sighting, Study};
pub use perceive::case_the_floor;
pub use prospects::{Change, Response};
pub use stop::Stop;
pub use travel::{BELL_WARNING, Destination, Journey};
pub use wiring::Wire;
use wiring::Wiring;

use super::script::Tick;
use super::world::{Briefing, Device, Stage, Tag, World};
use super::{Demeanour, FloorTally, Pose, Run, Stance, Thief, Vision};
use crate::content::{Colour, Content, Gait, Goal, Hint, Id, Kind, LightDef, Look, Pickup, TerrainDef};
use crate::fov::{Field, Opacity};
use crate::grid::{Area, Grid, Pos, Window};

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerView {
    pub content: Arc<Content>,
    pub briefing: Arc<Briefing>,
    pub vision: Vision,
    pub run: Run,
    pub tally: FloorTally,
    /// Turns until the watch changes, if it ever does.
    pub bell: Option<i32>,
    /// What is foretold, soonest first.
    pub clock: Vec<Tick>,
    pub alert: i32,
    /// Beside `Briefing::goals`: how far each count has got.
    counts: Vec<i32>,
    pub thief: Thief,
    /// Terrain, lights and loot. For the cells in view it is up to date.
    pub memory: Memory,
    /// Those in view, nearest first.
    pub monsters: Vec<SeenMonster>,
    /// Those out of view, where he remembers or predicts them. Nearest first.
    pub expected: Vec<SeenMonster>,
    /// Where he heard something step that he cannot see.
    pub footsteps: Vec<Pos>,
    /// Where he hears something that makes no footsteps, just round a corner or behind a door.
    pub breathing: Vec<Pos>,
    /// Each sound of either sort whose maker has a clear line to one of `in_earshot`, or will after his step, with
    /// that cell.
    pub close_sounds: Vec<(Pos, Pos)>,
    /// The cells for which he would hear anybody who was about to see them: his own, and those one move away.
    in_earshot: Vec<Pos>,
    /// Those in view.
    pub devices: Vec<Device>,
    cells: Window<Cell>,
    /// What he can count on to block sight: what he sees now, and remembered terrain that cannot change.
    opacity: Opacity,
    /// The cells of `opacity` that are opaque only for as long as he sees them so, or his smoke lasts.
    fleeting: Vec<Pos>,
    /// The cells that a trigger may rebuild.
    shifting: Arc<Grid<bool>>,
    /// `memory` in the form that the rules play on.
    stage: Stage,
    imagined_briefing: Arc<Briefing>,
    wiring: Wiring,
    own: OwnDoing,
    /// Where each in view whom he can hide beside is, and will be.
    throng: Vec<[Pos; 2]>,
    /// The tags in the order in which monsters give way to each other.
    precedence: Vec<Tag>,
}

/// What he knows wherever it is, because he made it.
#[derive(Clone, Debug, Default, PartialEq)]
struct OwnDoing {
    smoke: BTreeMap<Pos, i32>,
    wedges: BTreeMap<Pos, i32>,
    devices: Vec<Device>,
    trail: VecDeque<Option<Pos>>,
    washed: i32,
}

/// What there is to know of a nearby cell beyond what memory holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub in_view: bool,
    /// Whether the rules count it as lit. For a wall, whether its near face is.
    pub lit: bool,
    /// The falloff, for drawing: 0 when dark, about 70 at the rim of a light and 255 at the flame.
    pub brightness: u8,
    pub tint: Colour,
    pub smoke: bool,
    pub wedged: bool,
    /// How the monsters in view will be watching it next turn.
    pub danger: Danger,
    /// The same for those out of view, if they are where he expects them.
    pub feared: Danger,
    /// Whether it will be lit next turn. The glow of a carried light goes a step ahead of it.
    pub lit_next: bool,
    /// Lit by something that he does not know to be carried.
    steady: bool,
}

/// Why the thief takes a monster to be where it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Seen,
    /// By its schedule, which holds unless something has disturbed it.
    Predicted,
    /// A guess from how he last saw or heard it.
    Remembered,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeenMonster {
    pub tag: Tag,
    pub basis: Basis,
    pub pose: Pose,
    /// Where it will be and face after the coming turn.
    pub next: Pose,
    pub demeanour: Demeanour,
    pub holds: Vec<Pickup>,
    pub light: Option<Kind<LightDef>>,
    /// Where it thinks the thief, or the trouble, is.
    pub belief: Option<Pos>,
    pub marked: bool,
    /// Its field of view from `next`, as far as the thief can tell.
    pub gaze: Field,
}

impl SeenMonster {
    pub fn is_standing(&self) -> bool {
        self.demeanour.stance != Stance::Out
    }

    pub fn is_aware(&self) -> bool {
        self.demeanour.is_aware()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalStatus {
    pub goal: Goal,
    /// For a restraint, that it is unbroken.
    pub done: bool,
    /// The best guess at where it is.
    pub lead: Option<Pos>,
    /// The lead is only a rumour.
    pub is_rough: bool,
    /// How far a count has got.
    pub count: i32,
    /// What it pays, if it is a bonus.
    pub gold: Option<i32>,
}

impl PlayerView {
    /// What the next bell will add to the alert.
    pub fn bell_toll(&self) -> i32 {
        super::bell::toll(&self.content, self.briefing.bell, self.tally.turns + 1)
    }

    /// The next thing that the clock brings.
    pub fn next_tick(&self) -> Option<&Tick> {
        self.clock.first().filter(|tick| tick.turns.is_some())
    }

    /// A view with this memory, in which nothing has been looked at yet.
    pub(super) fn recalling(world: &World, run: Run, memory: Memory) -> Self {
        let content = world.stage.content();
        let lasting: Vec<_> =
            content.terrain.iter().map(|(_, def)| def.is_opaque() && !def.can_change()).collect();
        let mut stage = Stage::unknown(Arc::clone(content), memory.size());
        for (pos, cell) in memory.cells.iter() {
            if let Some(cell) = cell {
                stage.set_terrain(pos, cell.terrain);
            }
        }
        let mut shifting = Grid::filled(memory.size(), false);
        let whole = Area { corner: Pos::default(), size: memory.size() };
        let rebuilt = world.briefing.shifting.iter().filter_map(|area| area.within(whole));
        rebuilt.flat_map(Area::positions).for_each(|pos| shifting[pos] = true);
        let is_rooted = |known: &&KnownMonster| content.monsters[known.kind].gait == Gait::Rooted;
        memory.acquaintances.iter().filter(is_rooted).for_each(|known| stage.add_rooted(known.pose.pos));
        Self {
            stage,
            imagined_briefing: Arc::new(world.briefing.as_imagined()),
            wiring: Wiring::stale(),
            own: OwnDoing::default(),
            throng: Vec::new(),
            precedence: Vec::new(),
            expected: Vec::new(),
            breathing: Vec::new(),
            close_sounds: Vec::new(),
            in_earshot: Vec::new(),
            content: Arc::clone(content),
            briefing: Arc::clone(&world.briefing),
            vision: world.vision,
            run,
            tally: world.tally,
            bell: None,
            clock: Vec::new(),
            alert: 0,
            counts: Vec::new(),
            thief: world.thief.clone(),
            opacity: Opacity::from_fn(memory.size(), |pos| {
                memory.at(pos).is_some_and(|c| lasting[c.terrain.index()] && !shifting[pos])
            }),
            memory,
            monsters: Vec::new(),
            footsteps: Vec::new(),
            devices: Vec::new(),
            cells: Window::new(Area::default()),
            fleeting: Vec::new(),
            shifting: Arc::new(shifting),
        }
    }

    /// Learns the terrain of a cell without seeing it, as from a plan of the floor.
    pub(super) fn learn_ground(&mut self, pos: Pos, terrain: Kind<TerrainDef>) {
        let Some(cell) = self.memory.cells.get_mut(pos) else { return };
        *cell = Some(Recalled { terrain, ..cell.unwrap_or(Recalled { terrain, lit: false, seen: false }) });
        self.stage.set_terrain(pos, terrain);
        self.recall_opacity(pos);
    }

    /// Out of view, only what cannot have changed is trusted to block sight.
    fn recall_opacity(&mut self, pos: Pos) {
        let ground = self.memory.ground(&self.content, pos);
        self.opacity
            .set(pos, ground.is_some_and(|it| it.is_opaque() && !it.can_change() && !self.shifting[pos]));
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        self.cells.get(pos).copied().unwrap_or_default()
    }

    #[inline]
    pub fn in_view(&self, pos: Pos) -> bool {
        self.cells.get(pos).is_some_and(|cell| cell.in_view)
    }

    pub fn cells_in_view(&self) -> impl Iterator<Item = Pos> {
        self.cells.area().positions().filter(|&pos| self.in_view(pos))
    }

    /// Whether anybody had him in sight on the last turn.
    pub fn is_noticed(&self) -> bool {
        let now = Some(self.tally.turns);
        self.monsters.iter().any(|monster| monster.demeanour.contact)
            || self.memory.sighting.map(|seen| seen.turn) == now
            || self.memory.last_hunted.map(|(_, turn)| turn) == now
    }

    /// Whether he knows a monster to have this name, or to be of this kind.
    fn answers_to(&self, tag: Tag, name: &Id) -> bool {
        let image = self.memory.known_monster(tag).and_then(|known| known.image.as_ref());
        image.is_some_and(|image| image.monster.names(&self.content).any(|own| own == *name))
    }

    pub fn opacity(&self) -> &Opacity {
        &self.opacity
    }

    /// The ground that he remembers there or, where a load stands, what it covers.
    pub fn bare_ground(&self, pos: Pos) -> Option<&TerrainDef> {
        self.stage.bare_ground(pos)
    }

    /// The monster in view that takes up a cell. Bodies take up none.
    pub fn standing_at(&self, pos: Pos) -> Option<&SeenMonster> {
        self.monsters.iter().find(|monster| monster.pose.pos == pos && monster.is_standing())
    }

    /// The monsters that he has seen and cannot see now.
    pub fn out_of_sight(&self) -> impl Iterator<Item = (Tag, &KnownMonster)> {
        let tagged = (0..).map(Tag).zip(&self.memory.acquaintances);
        tagged.filter(|(tag, _)| self.monsters.iter().all(|monster| monster.tag != *tag))
    }

    /// Whether he has reason to think that he is being hunted.
    pub fn is_hunted(&self) -> bool {
        self.recently_hunted_at().is_some()
            || self.monsters.iter().any(|m| m.demeanour.stance == Stance::Hunting)
    }

    /// Whether those who last had him in sight may still be after him in so many turns.
    pub fn is_hunted_in(&self, turns: i32) -> bool {
        let since = |(_, turn)| self.tally.turns + turns - turn;
        self.memory.last_hunted.is_some_and(|it| since(it) < self.content.rules.search_turns.get())
    }

    /// Where his hunters think he is: what those in view show, or else where they last saw him.
    pub fn beliefs(&self) -> Vec<Pos> {
        let after_him = |monster: &&SeenMonster| monster.demeanour.stance.is_after_the_thief();
        let mut beliefs: Vec<_> = self.monsters.iter().filter(after_him).filter_map(|m| m.belief).collect();
        if beliefs.is_empty() {
            beliefs.extend(self.recently_hunted_at());
        }
        beliefs.sort_unstable();
        beliefs.dedup();
        beliefs
    }

    /// The objective.
    pub fn goals(&self) -> impl Iterator<Item = GoalStatus> {
        self.goals_and_bonuses().take(self.briefing.objective.len())
    }

    pub fn goals_and_bonuses(&self) -> impl Iterator<Item = GoalStatus> {
        self.briefing.goals().enumerate().map(|(index, goal)| {
            let gold =
                index.checked_sub(self.briefing.objective.len()).map(|bonus| self.briefing.bonus[bonus].gold);
            let follows = matches!(goal, Goal::Escort(_))
                && self.monsters.iter().any(|it| it.demeanour.ward == Some(super::Ward::Following));
            let cased = self.memory.leads.get(index).copied().flatten();
            let known = if follows { self.memory.exit } else { self.last_seen(goal).or(cased) };
            let rumour =
                self.memory.rumour.filter(|_| known.is_none() && gold.is_none() && !goal.is_restraint());
            let count = if let Goal::Steal(_) = goal {
                self.thief.haul
            } else {
                self.counts.get(index).copied().unwrap_or(0)
            };
            GoalStatus {
                goal: goal.clone(),
                done: self.thief.has_done(goal),
                lead: known.or(rumour),
                is_rough: rumour.is_some(),
                count,
                gold,
            }
        })
    }

    /// Where he knows a prize to lie.
    pub fn prizes(&self) -> impl Iterator<Item = (Pos, Look)> {
        let lying = self.memory.items.iter().flat_map(|(&at, pile)| pile.iter().map(move |&it| (at, it)));
        let is_prize = |it: Pickup| matches!(it, Pickup::Item(item) if self.content.items[item].prize);
        lying.filter(move |&(_, it)| is_prize(it)).map(|(at, it)| (at, self.content.pickup_look(it)))
    }

    /// Turns until lightning next lights everything: 1 is the coming turn.
    pub fn lightning(&self) -> Option<i32> {
        self.thief.lightning_in(&self.content, self.tally.turns + 1).map(|turns| turns + 1)
    }

    /// The map's advice for where he stands.
    pub fn hint(&self) -> Option<&Hint> {
        let distance = |hint: &&Hint| hint.at.steps_to(self.thief.pos);
        self.briefing.hints.iter().filter(|hint| distance(hint) <= hint.radius).min_by_key(distance)
    }

    fn recently_hunted_at(&self) -> Option<Pos> {
        self.memory.last_hunted.filter(|_| self.is_hunted_in(0)).map(|(at, _)| at)
    }

    fn last_seen(&self, goal: &Goal) -> Option<Pos> {
        let &Goal::Take(item) = goal else { return None };
        let wanted = Pickup::Item(item);
        let lying = self.memory.items.iter().filter(|(_, pile)| pile.contains(&wanted)).map(|(&at, _)| at);
        let carried = self.memory.acquaintances.iter().filter(|known| known.holds.contains(&wanted));
        lying.chain(carried.map(|known| known.pose.pos)).min_by_key(|at| at.distance_squared(self.thief.pos))
    }
}
