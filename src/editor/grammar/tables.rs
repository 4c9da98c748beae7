//! Every form and field, with its words.

use super::{Field, Form, Slot};
use crate::content::script::{Figure, Name, Positive};
use crate::content::{Gold, Loudness, Num, Sort, Turns};

fn fits<T: TryFrom<i64, Error = String>>(number: i64) -> Result<(), String> {
    T::try_from(number).map(drop)
}

const fn form(name: &'static str, words: &'static str, slots: &'static [Slot], about: &'static str) -> Form {
    Form { name, words, slots, about }
}

const fn needed(name: &'static str, label: &'static str, words: &'static str, slot: Slot) -> Field {
    Field { name, label, words, slot, left_out: None, about: "" }
}

impl Field {
    const fn or(self, left_out: &'static str) -> Self {
        Self { left_out: Some(left_out), ..self }
    }

    const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }
}

const fn defined(sort: Sort) -> Slot {
    Slot::Name(Name::Defined(sort))
}

const PLACE: Slot = Slot::Name(Name::Place);
const MONSTER: Slot = Slot::Name(Name::Monster);
const READ: Slot = Slot::Name(Name::CounterRead);
const WRITTEN: Slot = Slot::Name(Name::CounterWritten);
const PICKUP: Slot = defined(Sort::Pickup);
const CHANGEABLE: Slot = defined(Sort::Changeable);
const FIGURE: Slot = Slot::Number(fits::<Figure>);
const POSITIVE: Slot = Slot::Number(fits::<Positive>);
const TURNS: Slot = Slot::Number(fits::<Turns>);

#[rustfmt::skip]
pub const WHENS: &[Form] = &[
    form("Enter", "when the thief enters {place}", &[PLACE], ""),
    form("Leave", "when the thief leaves {place}", &[PLACE], ""),
    form("Use", "when the thief uses {place}", &[PLACE], "He works a lever, a winch, a door or a lamp there, or waits there for a turn."),
    form("Take", "when the thief takes {item}", &[PICKUP], "From the ground or from a belt."),
    form("Down", "when {monster} goes down", &[MONSTER], ""),
    form("Found", "when the body of {monster} is found", &[MONSTER], "By one that inspects."),
    form("Saw", "when {monster} notices the thief", &[MONSTER], "A glimpse is enough."),
    form("Trick", "when the thief tries {trick}", &[defined(Sort::Trick)], "A tool, or a verb such as dash or snuff."),
    form("If", "as soon as {condition}", &[Slot::Condition], "The condition holds, and did not before."),
    form("Start", "at the start", &[], "Before the first turn."),
    form("Turn", "on turn {number}", &[FIGURE], ""),
    form("Every", "every {number} turns", &[POSITIVE], "Unless the trigger repeats, only the first time counts."),
    form("Alarm", "when an alarm is raised", &[], ""),
    form("Alert", "when the alert reaches {level}", &[POSITIVE], "Bells, alarms and found bodies raise it."),
    form("Escape", "when he gets away", &[], "As he takes the way out with the objective done."),
    form("EscapeBy", "when he gets away by {place}", &[PLACE], "As he takes a way out that lies there."),
    form("Bell", "when the bell rings", &[], "At each change of the watch."),
];

#[rustfmt::skip]
pub const CONDITIONS: &[Form] = &[
    form("Has", "the thief has {item}", &[defined(Sort::Belonging)], "An item, a tool with a charge left, or a talent."),
    form("Weighed", "something weighs on {place}", &[PLACE], "Somebody stands or lies there, or something has been pushed there."),
    form("In", "{somebody} is in {place}", &[MONSTER, PLACE], "The thief, or a monster."),
    form("AtLeast", "{counter} is at least {number}", &[READ, FIGURE], ""),
    form("Not", "not {condition}", &[Slot::Condition], "The opposite of another condition."),
    form("Any", "either {condition}", &[Slot::List(&Slot::Condition)], "One of several is enough. Add the others afterwards."),
    form("All", "both {condition}", &[Slot::List(&Slot::Condition)], "Each of several must hold. Add the others afterwards."),
    form("Near", "{monster} is within {number} steps", &[MONSTER, FIGURE], "With a clear line to the thief."),
    form("Calm", "{monster} is calm", &[MONSTER], ""),
    form("Hunting", "{monster} is hunting", &[MONSTER], ""),
    form("Burning", "a light burns in {place}", &[PLACE], ""),
    form("Done", "this is met: {goal}", &[Slot::Goal], "The goal need not be one of the map's."),
    form("Gold", "the thief has {number} gold", &[FIGURE], "That much or more."),
    form("Tonight", "tonight's thief, campaign, floor or twist is {name}", &[defined(Sort::Circumstance)], ""),
];

pub const DENIALS: &[(&str, &str)] = &[
    ("Has", "the thief has no {item}"),
    ("Weighed", "nothing weighs on {place}"),
    ("In", "{somebody} is not in {place}"),
    ("AtLeast", "{counter} is below {number}"),
    ("Near", "{monster} is not within {number} steps"),
    ("Calm", "{monster} is not calm"),
    ("Hunting", "{monster} is not hunting"),
    ("Burning", "no light burns in {place}"),
    ("Done", "this is not met: {goal}"),
    ("Gold", "the thief has less than {number} gold"),
    ("Tonight", "tonight's thief, campaign, floor or twist is not {name}"),
];

#[rustfmt::skip]
pub const CONSEQUENCES: &[Form] = &[
    form("Terrain", "{place} becomes {terrain}", &[PLACE, defined(Sort::Terrain)], "Opens a gate, or drops one. It waits for anyone in the way."),
    form("Say", "say {text}", &[Slot::Prose], "A line in the log."),
    form("Read", "show the page {text}", &[Slot::Prose], "The game stops while it is read, and the journal keeps it."),
    form("Light", "light the lamps in {place}", &[PLACE], ""),
    form("Douse", "douse the lamps in {place}", &[PLACE], ""),
    form("Noise", "a noise at {place} of loudness {number}", &[Slot::Name(Name::Spot), Slot::Number(fits::<Loudness>)], "At the middle of a place, or where a monster stands."),
    form("Add", "{counter} goes up by {number}", &[WRITTEN, Slot::Number(fits::<Num<-1_000_000, 1_000_000>>)], "A number below 0 lowers it. Counters last through a campaign."),
    form("Set", "{counter} is set to {number}", &[WRITTEN, FIGURE], ""),
    form("Spawn", "bring on {monster}", &[Slot::Monster], "On a cell of your choice, or the nearest that is free."),
    form("Send", "send in {monster}", &[Slot::Sent], "It comes on out of sight near one place, and walks between there and another."),
    form("Patrol", "{monster} walks {round}", &[MONSTER, Slot::Round], "It wakes, and takes up a new round."),
    form("Post", "{monster} goes to stand at {place}", &[MONSTER, PLACE], "Or as near to it as there is room."),
    form("Face", "{monster} faces {direction}", &[MONSTER, Slot::Facing], "The way that it looks at its post."),
    form("Rouse", "{monster} learns where the thief is", &[MONSTER], ""),
    form("Give", "give the thief {item}", &[PICKUP], ""),
    form("Hurt", "the thief loses {number} health", &[Slot::Number(fits::<Num<1, 99>>)], "Never his last."),
    form("Pay", "the thief pays {number} gold", &[POSITIVE], "Or all that he has, if that is less."),
    form("Put", "in {place}, put down {item}", &[PLACE, PICKUP], "At the middle of the place."),
    form("Remove", "take away what lies in {place}", &[PLACE], ""),
    form("Change", "in {place}, each {old} turns into {new}", &[PLACE, CHANGEABLE, CHANGEABLE], "A terrain into a terrain, a light into a light, or a monster into a monster."),
    form("Reveal", "reveal {place}", &[PLACE], "The thief learns its ground, and what is in it."),
    form("Chart", "chart the ground of {place}", &[PLACE], "The thief learns its ground alone."),
    form("Roster", "give away the round of {monster}", &[MONSTER], ""),
    form("Assign", "add the goal: {goal}", &[Slot::Goal], "The exit is shut to him until it is met too."),
    form("Win", "the mission is won", &[], ""),
    form("Lose", "the mission is lost: {text}", &[Slot::Prose], ""),
];

#[rustfmt::skip]
pub const GOALS: &[Form] = &[
    form("Take", "take {item}", &[defined(Sort::Item)], "From the ground or from a belt."),
    form("Steal", "steal loot worth {gold}", &[POSITIVE], ""),
    form("PullLever", "pull a lever", &[], ""),
    form("Reach", "reach {place}", &[PLACE], ""),
    form("Escort", "bring {monster} to the exit", &[MONSTER], ""),
    form("Count", "raise {counter} to {number}, shown as {text}", &[READ, POSITIVE, Slot::Line], "Triggers raise the counter."),
    form("Unseen", "stay unseen", &[], "Never be hunted."),
    form("NoKnockOuts", "knock nobody out", &[], ""),
    form("Within", "finish within {number} turns", &[POSITIVE], ""),
];

pub const FACINGS: &[Form] = &[
    form("North", "north", &[], ""),
    form("East", "east", &[], ""),
    form("South", "south", &[], ""),
    form("West", "west", &[], ""),
    form("NorthEast", "north-east", &[], ""),
    form("SouthEast", "south-east", &[], ""),
    form("SouthWest", "south-west", &[], ""),
    form("NorthWest", "north-west", &[], ""),
];

pub const STATES: &[Form] = &[form("Awake", "awake", &[], ""), form("Asleep", "asleep", &[], "")];

pub const REPEATS: &[Form] = &[form("false", "once", &[], ""), form("true", "each time", &[], "")];

#[rustfmt::skip]
pub const MAP: &[Field] = &[
    needed("name", "Name", "", Slot::Line).or("that of its file"),
    needed("about", "About", "", Slot::Prose).or("none").about("A sentence or two for the list of maps."),
    needed("briefing", "Briefing", "", Slot::Prose).or("none").about("Shown before the first turn."),
    needed("ending", "Ending", "", Slot::Prose).or("none").about("Shown when the thief gets away."),
    needed("objective", "Objective", "", Slot::List(&Slot::Goal)).or("").about("The exit lets the thief out once all of these are met."),
    needed("bonus", "Bonus", "", Slot::List(&Slot::Bonus)).or("").about("A goal that the thief may ignore. It pays as he leaves."),
    needed("rumour", "Rumour", "", Slot::Cell).or("none").about("Where the goal is said to be, if the thief is to know it only roughly."),
    needed("places", "", "", Slot::Places).or("").about("Cells with a name, for triggers and goals to speak of."),
    needed("triggers", "", "", Slot::List(&Slot::Trigger)).or("").about("When something happens, something else follows. Triggers run in this order."),
    needed("monsters", "", "", Slot::List(&Slot::Monster)).or("").about("Open one to give it a name, or something on its belt."),
    needed("hints", "", "", Slot::List(&Slot::Hint)).or("").about("Advice that shows while the thief is near a cell."),
    needed("thief", "Thief", "", defined(Sort::Thief)).or("the usual one").about("Who plays this map."),
    needed("kit", "Kit", "", Slot::List(&defined(Sort::Tool))).or("").about("The tools that the thief brings."),
    needed("talents", "Talents", "", Slot::List(&defined(Sort::Talent))).or("").about("The talents that the thief brings."),
    needed("bell", "Bell", "", TURNS).or("as in the rules").about("Turns between changes of the watch. 0 is never."),
];

pub const PLACE_FIELDS: &[Field] = &[
    needed("name", "Name", "{}", Slot::PlaceName).about("Triggers and goals follow a change of name."),
    needed("cells", "Cells", " at {}", Slot::Area),
];

#[rustfmt::skip]
pub const TRIGGER: &[Field] = &[
    needed("when", "Fires", "{}", Slot::When),
    needed("given", "Only if", ", if {}", Slot::List(&Slot::Condition)).or("").about("All of these must hold at that moment."),
    needed("delay", "Delay", ", {} turns later", TURNS).or("none").about("Turns from the event to its consequences."),
    needed("repeat", "How often", ", {}", Slot::Repeat).or("once"),
    needed("foretold", "Foretold", ", foretold as {}", Slot::Line).or("hidden").about("What the thief knows beforehand that it will do."),
    needed("then", "Then", ": {}", Slot::List(&Slot::Consequence)).about("These happen in order."),
];

const KIND: Field = needed("kind", "Kind", "{}", defined(Sort::Monster));
const CALLED: Field = needed("name", "Name", " called {}", Slot::Name(Name::NewMonster))
    .or("none")
    .about("What triggers and goals call it. Several monsters may share a name.");
const BELT: Field = needed("holds", "Belt", ", holding {}", Slot::List(&PICKUP))
    .or("")
    .about("What can be picked from its pocket.");

pub const MONSTER_FIELDS: &[Field] = &[
    KIND,
    CALLED,
    needed("at", "Post", " at {}", Slot::Cell),
    needed("facing", "Facing", ", facing {}", Slot::Facing).or("south"),
    needed("state", "Starts", ", {}", Slot::State).or("awake"),
    BELT,
    needed("patrol", "Round", ", walking {}", Slot::Round).or("none"),
];

pub const SENT: &[Field] =
    &[KIND, CALLED, needed("from", "From", " from {}", PLACE), needed("to", "To", " to {}", PLACE), BELT];

pub const BONUS: &[Field] = &[
    needed("goal", "Goal", "{}", Slot::Goal),
    needed("gold", "Gold", ", for {} gold", Slot::Number(fits::<Gold>)),
];

#[rustfmt::skip]
pub const HINT: &[Field] = &[
    needed("at", "Cell", "at {}", Slot::Cell),
    needed("radius", "Reach", ", within {}", Slot::Number(fits::<Num<0, 2048>>)).or("1").about("It shows within this many steps of its cell."),
    needed("text", "Text", ": {}", Slot::Line).about("A command in braces, such as {dash}, is shown as its key."),
];
