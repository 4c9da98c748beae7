//! Every stored record. A field that is added later goes under `optional`, so that older
//! files still read; `docs/formats.md` says what any other change needs.

use super::values::{Aim, Count, Gold, Name, Placed, UpTo};
use super::{Flaw, Setting, Stores, field};
use crate::content::script::Place;
use crate::content::{self, Content, Id, Perk, Prose};
use crate::fov::Algorithm;
use crate::game::{self, world};
use crate::grid::{Dir, Pos};
use crate::{levelgen, story};

choice! { Action = game::Action {
    Step(dir: Dir),
    Wait,
    Dash(dir: Dir),
    Peep(dir: Dir),
    Close(dir: Dir),
    Rob(dir: Dir),
    KnockOut(dir: Dir), Haul(dir: Dir),
    Use { slot: Count, target: Pos },
    Drop(slot: Count),
    Buy(offer: Count),
    GoOn, GoBy(way: Count),
    GiveUp,
    SetAlgorithm(algorithm: Algorithm),
    SetStealth(stealth: Stealth),
} }

record! { LogLine = story::LogLine { text: String, tone: Tone, times: Count } optional { is_fresh: bool } }
record! { Pace = story::Pace {} optional { travelling: Count, waiting: Count, planned: Count, by_hand: Count, planned_waits: Count } }
choice! { Tone = story::Tone { Plain, Speech, Loot, Good, Warning, Danger } }

record! { Run = game::Run { #[serde(rename = "venture")] kind: RunKind, difficulty: Difficulty, phase: Phase }
optional {
    record: Vec<FloorRecord>, debugged: bool, campaign: Option<Id>, route: Vec<Leg>, contracts: Vec<Name>,
    passage: Passage, remarks: Vec<Count>, feats: Vec<Id>, met: Vec<Name>,
    spent: Gold, bribes: UpTo<1000>, opposition: Opposition,
} }
record! { #[derive(Default)] Opposition = game::Opposition {} optional {
    ordered: Option<Id>, in_force: Vec<Id>, enforced: Option<Id>, foiled: Option<Id>,
} }
record! { Leg = levelgen::Leg { stage: Id } optional { floor: Option<Count>, twist: Option<Id>, prizes: Vec<Id> } }
record! { #[derive(Default)] Passage = game::Passage {} optional { name: String, text: Prose } }
choice! { RunKind = game::RunKind { Keep(seed: u64), LoneMap } }
choice! { Difficulty = content::Difficulty { Easy, Normal, Hard } }
choice! { Phase = game::Phase { Sneaking, Fence(stock: Vec<Offer>), Over(ending: Ending) } }
choice! { Ending = game::Ending { Escaped, Slain(by: Name), GaveUp, Failed } }
record! { Offer = game::Offer { ware: Ware, price: Gold } optional { sold: bool } }
choice! { Ware = game::Ware { Healing, Tool(tool: Name), Talent(talent: Name), Contract(contract: Name), Bribe } }
record! { FloorRecord = game::FloorRecord { name: String, tally: Tally, haul: Gold, finished: bool } optional {
    bonuses_won: Count, bonuses: Count
} }
record! { Tally = game::FloorTally { turns: Count }
optional { glimpses: Count, alarms: Count, knockouts: Count } }

record! { Briefing = world::Briefing { name: String, bell: Count, seed: u64, floor: UpTo<255> }
optional { about: String, objective: Vec<Goal>, hints: Vec<Hint>, opening: Prose, closing: Prose, bonus: Vec<Bonus>,
    handles: Vec<Place>, shifting: Vec<Place>, circumstances: Vec<Id>, origin: String, has_no_reliefs: bool,
} }
choice! { Goal = content::Goal { Take(item: Name), Steal(gold: Gold), PullLever, Reach(place: Id), Escort(name: Id),
    Count { counter: Id, to: Count, text: String }, Unseen, NoKnockOuts, Within(turns: Count),
} }
record! { Bonus = content::Bonus { goal: Goal, gold: Gold } }
record! { Hint = content::Hint { at: Aim, radius: Gold, text: String } }
record! { Vision = game::Vision { algorithm: Algorithm, stealth: Stealth } }
choice! { Stealth = game::Stealth { Symmetric, OneWay } }

record! { Thief = game::Thief { pos: Pos, health: Count, max_health: Count } optional {
    winded: Count,
    gold: Gold,
    haul: Gold,
    satchel: Vec<Name>,
    tools: Vec<ToolSlot>,
    talents: Vec<Name>,
    pulled_lever: bool,
    moved: bool,
    vantage: Option<Pos>,
    calling: Option<Name>, passing: Vec<Perk>, met: Vec<Goal>, broken: Vec<Goal>, scorched: Count,
    pockets: Option<Count>,
} }
record! { ToolSlot = game::ToolSlot { kind: Name, charges: Count } }

record! { Lamp = world::Lamp { kind: Name, flaming: Flaming } }
choice! { Flaming = world::Flaming { Burning, Dead } }
record! { Device = world::Device { at: Pos, tool: Name, works: Works, turns: Count } }
choice! { Works = world::Works { Sounds { loudness: UpTo<1000> }, Shines(light: Name), Waits { effect: Count } } }
choice! { Evidence = world::Evidence { OpenDoor, DeadLight, Theft, Tracks, Body, Moved } }
pub type Piles = Placed<Vec<Name>>;

record! { Monster = world::Monster {
    kind: Name,
    pose: Pose,
    next: Pose,
    mind: Mind,
    beat: Beat,
    timers: Timers,
} optional {
    route: Option<Route>,
    holds: Vec<Name>,
    held_up: Count,
    moved: bool,
    wary: bool,
    contact: bool,
    aiming: bool,
    doused: bool,
    marked: bool,
    tag: Option<usize>,
    name: Option<Id>, ward: Option<Ward>,
} }
choice! { Ward = world::Ward { Waiting, Following } }
choice! { Verdict = world::Verdict { Won, Lost(text: Prose) } }
record! { Pose = game::Pose { pos: Pos, facing: Dir } }
choice! { Mind = world::Mind {
    Out { turns: Count },
    Asleep,
    Calm,
    Listening { toward: Aim, turns: Count },
    Suspicious { at: Aim, cause: Cause, turns: Count },
    Hunting { at: Aim, heading: Option<Dir>, turns: Count },
    Searching { around: Aim, spot: Aim, turns: Count },
} }
choice! { Cause = world::Cause { Glimpse, Noise, Scent, #[serde(rename = "Clue")] Evidence(clue: Evidence) } }
record! { Beat = world::Beat { post: Pose } optional { patrol: Vec<Pos>, leg: Count, pause: Count } }
record! { Route = world::Route { goal: Aim, steps: Vec<Pos> } optional { goes_on: bool } }
record! { Timers = world::Timers {} optional { reeling: Count, dazzled: Count, masked: Count, hoarse: Count, startled: Count, poised: Count } }

record! { KnownMonster = game::KnownMonster { kind: Name, pose: Pose, stance: Stance, turn: Count }
optional { holds: Vec<Name>, patrol: Vec<Pos>, study: Option<Study>, image: Option<Image>, whereabouts: Vec<Pos> } }
record! { Study = game::Study {} optional { stops: Vec<Pos>, last_stop: Option<Pos>, complete: bool } }
record! { Image = game::Image { monster: Monster, traced: Count } optional { on_schedule: bool } }
choice! { Stance = game::Stance { Out, Asleep, Calm, Listening, Curious, Suspicious, Searching, Hunting } }
record! { Sighting = game::Sighting {
    turn: Count,
    by: Name,
    from: Pose,
    at: Pos,
    risk: Risk,
    means: Means,
    lit: bool,
    light: Option<(Name, Pos)>,
} }
choice! { Risk = game::Risk { Safe, Glimpsed, Caught } }
choice! { Means = game::Means { Touch, Sense { sense: Sense, range: Count } } }
choice! { Sense = content::Sense {
    Sight { angle: Count, lit: Count, dark: Count },
    Motion { angle: Count, range: Count },
    Stillness { angle: Count, range: Count },
    Smell { range: Count },
    Glint { angle: Count, gold: Count, range: Count },
    Blood { per_wound: Count },
    Hearing { keen: Count },
    Gloom { range: Count },
    Warmth { angle: Count, range: Count }, Haste { angle: Count, range: Count },
    Distant { angle: Count, beyond: Count, range: Count }, Ferreting { range: Count },
    Openness { angle: Count, range: Count }, Iron { charges: Count, range: Count },
} }
