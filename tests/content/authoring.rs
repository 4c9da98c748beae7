//! Making a mission in the editor: its story, goals, places, triggers, belts and hints.

use duskwalk::content::map::{quoted, value_text};
use duskwalk::content::script::{Condition, Consequence, GoalDef, Place, When};
use duskwalk::content::{Content, Data, Difficulty, Prose, Repose, Source, parse_ron};
use duskwalk::editor::{Answer, Change, Choice, Document, Edit, Interview, Node, Refusal, Slot, Tab};
use duskwalk::game::{Action, Ending, Game, Vision};
use duskwalk::grid::{Area, Dir, Pos};
use duskwalk::tui::MouseAction;
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::editing::{changes, edits, open};
use crate::editor::{EditorDriver, YARD};

pub const MISSION: &str = r#############"// A mission.
Map(
    name: "Store",
    briefing: "Go in.

        Come out.",
    rows: [
        "############",
        "#@....#..j>#",
        "#.....#..g.#",
        "#.....#....#",
        "############",
    ],
    places: {
        "plate": [(4, 2)], // by the wall
        "gate": [(6, 1)],
        "store": [(7, 1), (10, 3)],
    },
    monsters: [(kind: "guard", name: "sergeant", at: (8, 2), facing: West)],
    objective: [Take("jewel")],
    bonus: [(goal: Reach("store"), gold: 50)],
    rumour: Some((9, 1)),
    triggers: [
        // The way in.
        (when: Enter("plate"), then: [Terrain("gate", "floor"), Say("Chains rattle.")]),
        (when: Turn(50), given: [Not(Has("jewel"))], then: [Patrol("sergeant", [(8, 2), (10, 2)]), Face("sergeant", North)]),
        (when: Alarm, delay: 3, repeat: true, then: [Add("alarms", 1), Spawn((kind: "hound", at: (10, 3)))]),
    ],
    ending: "Done.",
    perks: [SilentDash],
    thief: None,
    teaches: ["plate"],
)
"#############;

#[test]
fn a_mission_with_a_plate_a_gate_and_a_bonus_is_drawn_saved_and_won() {
    let mut editor = EditorDriver::with("");
    // A new map starts the thief at (2, 2), one cell further on than `point` expects.
    let at = |x: u16, y: u16| (x - 1, y - 1);
    editor.take("wall").click_on("line").drag(at(12, 1), at(12, 10));
    editor.click_on("brush").take("portcullis").drag(at(12, 2), at(12, 2));
    editor.take("plate").drag(at(5, 2), at(5, 2)).take("jewel").drag(at(14, 2), at(14, 2));
    editor.click_on("select").drag(at(5, 2), at(5, 2)).press("A");
    editor.answer(&["plate"]);
    editor.settle().shows("1 error");

    editor.click_on("mission").click_on("‹ Places").click_on("Triggers").click_on("add a trigger");
    editor.click_on("when the thief enters").click_on("(5, 2)").click_on("‹place› becomes");
    editor.answer(&["gate"]).find_map().drag(at(12, 2), at(12, 2)).drag(at(12, 2), at(12, 2));
    editor.answer(&["raised"]).shows("‘gate’ becomes raised gate").shows("plate →1").shows("1→ gate");
    editor.click_on("‹ Triggers").click_on("Goals").click_on("add a goal").answer(&["take", "jewel"]);
    editor.click_on("add a bonus").answer(&["within", "30", "75"]).shows("✓ playable");
    editor.click_on("Story").click_on("Briefing").type_text("Mind the plate.").press("Tab");
    editor.answer(&["Hurry."]);

    let saved = editor.saved();
    let trigger = r#"(when: Enter("plate"), then: [Terrain("gate", "raised gate")]),"#;
    assert!(saved.contains(trigger) && saved.contains("(goal: Within(30), gold: 75),"), "{saved}");
    editor.press("p").shows("Mind the plate.").shows("Hurry.").press("Enter");
    editor
        .press(&"l ".repeat(12))
        .press(&"n ".repeat(7))
        .shows("HOW IT WENT")
        .press("Enter")
        .shows("You got away");

    let content = Content::shipped();
    let map = Source::read(&editor.path()).unwrap().playable_map(&content).unwrap();
    let walk = |steps: &[(Dir, usize)]| {
        let mut game = Game::on_map(&content, &map, Difficulty::Normal, Vision::default()).unwrap();
        steps.iter().flat_map(|&(dir, far)| vec![dir; far]).for_each(|dir| _ = game.act(Action::Step(dir)));
        (game.view().run.ending(), game.view().thief.pos, game.view().thief.gold)
    };
    let (ending, _, gold) = walk(&[(Dir::East, 12), (Dir::SouthEast, 7)]);
    let (late, _, less) = walk(&[(Dir::South, 8), (Dir::North, 8), (Dir::East, 12), (Dir::SouthEast, 7)]);
    assert_eq!((ending, late, gold - less), (Some(Ending::Escaped), Some(Ending::Escaped), 75));
    let round_the_plate = [(Dir::SouthEast, 1), (Dir::East, 4), (Dir::NorthEast, 1), (Dir::East, 9)];
    assert_eq!(walk(&round_the_plate).1, Pos::new(11, 2), "the gate stays down");
}

/// The lines that these keys change.
fn changed(work: impl FnOnce(&mut EditorDriver)) -> Vec<String> {
    let mut editor = EditorDriver::with(MISSION);
    work(&mut editor);
    changes(MISSION, &editor.saved())
}

fn added(work: impl FnOnce(&mut EditorDriver)) -> Vec<String> {
    changed(work).iter().filter_map(|line| Some(line.strip_prefix('+')?.to_owned())).collect()
}

#[test]
fn a_change_to_a_trigger_rewrites_its_own_line_and_keeps_the_parts_that_are_accepted() {
    let old = r#"-(when: Enter("plate"), then: [Terrain("gate", "floor"), Say("Chains rattle.")]),"#;
    let new = r#"+(when: Enter("plate"), given: [Any([Has("jewel"), Gold(5)])], repeat: true, then: [Say("Chains rattle."), Terrain("gate", "door")]),"#;
    let lines = changed(|editor| {
        editor.press("T Enter");
        editor.click_on("becomes floor").answer(&["", "", "door"]).press("J");
        editor.click_on("once").click_on("add a condition").answer(&["any", "has", "jewel"]);
        editor.shows("Any of  the thief has jewel");
        editor.click_on("add a condition").answer(&["gold", "5"]).shows("either the thief has jewel or the");
    });
    assert_eq!(lines, [old, new]);
}

#[test]
fn accepting_every_answer_as_it_stands_changes_nothing() {
    let mut editor = EditorDriver::with(MISSION);
    editor.press("M j j Enter Enter T j Enter j Enter Enter Enter Enter").shows("Only if");
    editor.click_on("walks").press("Enter Enter Enter").shows("Only if");
    assert_eq!(editor.saved(), MISSION);
}

#[test]
fn every_mention_follows_the_new_name_of_a_place_or_a_monster() {
    let mut editor = EditorDriver::with(MISSION);
    editor.point(MouseAction::Hover, 8, 2).press("M j Enter");
    editor.answer(&["Bors"]).click_on("‹ Monsters").click_on("Places").click_on("‘store’").press("Enter");
    editor.answer(&["gate"]).shows("given twice");
    editor.answer(&["larder"]);
    assert_eq!(editor.saved(), MISSION.replace("sergeant", "bors").replace("\"store\"", "\"larder\""));
}

#[test]
fn a_monster_is_named_when_a_trigger_needs_it_and_a_belt_begins_as_that_of_its_kind() {
    let lines = added(|editor| {
        editor.press("T Up Enter");
        editor.answer(&["down", "this guard", "win"]);
    });
    let sergeant = r#"(kind: "guard", name: "sergeant", at: (8, 2), facing: West)"#;
    let named = format!(r#"monsters: [{sergeant}, (kind: "guard", at: (9, 2), name: "guard 1")],"#);
    assert_eq!(lines[1..], [&named, r#"(when: Down("guard 1"), then: [Win]),"#]);

    let lines = added(|editor| {
        editor.press("T l Enter Enter");
        editor.answer(&["porter"]).click_on("as usual").click_on("add an item").answer(&["coins"]);
    });
    let content = Content::shipped();
    let usual = &content.monsters[content.monsters.named("porter").unwrap()].holds[0];
    assert!(lines[0].contains(&format!(r#"facing: West, holds: ["{usual}", "coins"])"#)), "{lines:?}");
}

#[test]
fn hints_and_the_kit_are_made_and_what_was_added_goes_without_a_trace() {
    let mut editor = EditorDriver::with(YARD);
    editor.press("T l l Enter l l Space");
    editor.answer(&["Go \"east\"."]).click_on("Setup").click_on("add a talent").answer(&["soft step"]);
    editor.click_on("Bell").answer(&["-1"]).shows("out of range").press("Backspace Backspace");
    editor.answer(&["0"]);
    let hint = r#"+(at: (3, 1), text: "Go \"east\"."),"#;
    let lines = ["+hints: [", hint, r#"+talents: ["soft step"],"#, "+bell: 0,"];
    assert_eq!(
        changes(YARD, &editor.saved()).iter().filter(|line| *line != "+],").collect::<Vec<_>>(),
        lines
    );
    editor.press("x k k x h");
    let hint = editor.find("at (3, 1)").unwrap();
    editor.mouse(MouseAction::RightClick, hint);
    assert_eq!(editor.saved(), YARD);
}

#[test]
fn backing_out_of_questions_changes_nothing_and_a_refused_answer_is_asked_again() {
    let mut editor = EditorDriver::with(MISSION);
    editor
        .press("T Up Enter Enter")
        .shows("When the thief enters ‹place›")
        .type_text("pit")
        .press("Enter Space");
    editor.press("Esc Esc Esc").shows("when the thief leaves").press("Esc l Enter j j Enter k k Enter");
    editor.shows("cannot be in the wall").shows("‹post›").press("Esc");
    assert_eq!(editor.saved(), MISSION);
}

#[test]
fn the_map_shows_which_trigger_touches_which_place() {
    let mut editor = EditorDriver::with(MISSION);
    editor.lacks("plate →1");
    editor.point(MouseAction::Hover, 4, 2).shows("plate →1").shows("1→ gate");
    editor.shows("‘plate’ sets off 1");
    editor.point(MouseAction::Hover, 6, 1).shows("‘gate’ changed by 1");
    editor.press("M").shows("Trigger 1").lacks("Trigger 2").press("T j").shows("2→ sergeant");
}

#[test]
fn a_finding_leads_to_its_row() {
    let mut editor = EditorDriver::with(&MISSION.replace("Patrol(\"sergeant", "Patrol(\"sargeant"));
    editor.press("e").shows("Did you mean").press("Enter").shows("Trigger 2");
    editor.click_on("‘sargeant’ walks").answer(&["", "sergeant", ""]).lacks("error");
    assert_eq!(editor.saved(), MISSION);
}

#[test]
fn a_change_to_one_paragraph_leaves_the_lines_of_the_others() {
    let lines = changed(|editor| {
        editor
            .press("M j j Enter")
            .type_text(" Soon.")
            .press("Tab")
            .type_text(&"word ".repeat(21))
            .press("Enter");
    });
    let long = format!("+{}", "word ".repeat(20).trim());
    assert_eq!(lines, ["-Come out.\",", "+Come out. Soon.", "+", &long, "+word\","]);
}

#[test]
fn a_denied_condition_is_said_in_plain_words() {
    let words = |text| Node::lone(text, Slot::Condition).words();
    assert_eq!(words(r#"Not(Weighed("pan"))"#), "nothing weighs on ‘pan’");
    assert_eq!(
        words(r#"Not(Any([Not(Calm("bors")), Has("jewel")]))"#),
        "(‘bors’ is calm and the thief has no jewel)"
    );
    assert_eq!(words(r#"All([Calm("bors"), Gold(5)])"#), "(‘bors’ is calm and the thief has 5 gold)");
    assert_eq!(
        words(r#"Not(All([Calm("bors"), Has("jewel")]))"#),
        "(‘bors’ is not calm or the thief has no jewel)"
    );
    for form in Slot::Condition.forms().iter().filter(|form| !["Not", "Any", "All"].contains(&form.name)) {
        assert_eq!(
            form.denied().map(|denied| denied.pieces().count()),
            Some(form.pieces().count()),
            "{form:?}"
        );
    }
}

#[test]
fn every_value_of_every_shipped_map_is_known_to_the_grammar_and_its_prose_can_be_added_to() {
    let data = Data::default();
    for file in [data.maps(), data.files("tutorial")].concat() {
        let text = file.read().unwrap().text;
        let document = open(&text);
        let rows = Tab::ALL.into_iter().flat_map(|tab| document.tab(tab));
        for node in rows.filter_map(|row| document.node(&row.address)).flat_map(|node| node.descendants()) {
            assert_eq!(node.form().is_none(), node.slot.forms().is_empty(), "{}", node.written());
            if let Slot::Prose = node.slot {
                // With a paragraph more, so that it is written anew.
                let question =
                    Interview::new(node.slot, "", Some(node.written())).question().cloned().unwrap();
                let written = question.written(&format!("{}\nMore.", question.as_typed())).unwrap();
                let [old, new] = [node.written(), &written].map(|it| parse_ron::<Prose>("", it).unwrap());
                assert_eq!(new.to_string(), format!("{old}\n\nMore."), "{}", file.path);
            }
        }
    }
}

/// Answers every question, by these dice.
fn interview(document: &Document, mut interview: Interview, dice: &mut impl FnMut(usize) -> usize) -> String {
    while let Some(question) = interview.question().cloned() {
        let mut cell = || Pos::new(dice(12) as i32, dice(5) as i32);
        let value = match (question.slot, document.offers(question.slot)) {
            (Slot::Cell, _) => cell().to_string(),
            (Slot::Area, _) => value_text(&Place::from(Area::spanning(cell(), cell()))),
            (Slot::Round, _) => value_text(&[cell(), cell()].to_vec()),
            (Slot::Number(_), _) => question.written(&(1 + dice(40)).to_string()).unwrap(),
            (_, None) => question.written(["it's", "a \"b\" \\", "é漢\n)]", "gate"][dice(4)]).unwrap(),
            (_, Some(offers)) => match &offers[dice(offers.len())].answer {
                Answer::Form(form) => {
                    interview.choose(form);
                    continue;
                }
                Answer::Name(name) | Answer::NameMonster(_, name) => quoted(name.as_str()),
                Answer::NewPlace(_) => unreachable!("only typing offers one"),
            },
        };
        interview.answer(&value);
    }
    interview.written().to_owned()
}

#[test]
fn the_lists_offer_all_that_a_file_can_say_and_each_is_written_as_the_game_reads_it() {
    fn check<T: Serialize + DeserializeOwned>(slot: Slot) {
        let Err(ron::Error::NoSuchEnumVariant { expected, .. }) =
            ron::from_str::<T>("Unheard").map_err(|wrong| wrong.code)
        else {
            panic!("{slot:?} is no enum")
        };
        let (mut offered, mut expected) =
            (Vec::from_iter(slot.forms().iter().map(|it| it.name)), expected.to_vec());
        offered.sort();
        expected.sort();
        assert_eq!(offered, expected, "src/editor/grammar.rs must list each of them");
        for form in slot.forms() {
            let mut begun = Interview::new(slot, "", None);
            begun.choose(form);
            let text = interview(&open(MISSION), begun, &mut |_| 0);
            let value: T = parse_ron("", &text).unwrap_or_else(|wrong| panic!("{text}: {wrong}"));
            assert_eq!(value_text(&value), text);
            assert!(!Node::lone(&text, slot).words().contains('"'), "{text} has no words");
        }
    }
    check::<When>(Slot::When);
    check::<Condition>(Slot::Condition);
    check::<Consequence>(Slot::Consequence);
    check::<GoalDef>(Slot::Goal);
    check::<Dir>(Slot::Facing);
    check::<Repose>(Slot::State);
}

/// Does something to one of the rows that the panel would list.
fn edit_of_a_row(document: &Document, rolls: &[usize]) -> Edit {
    let mut rolls = rolls.iter().copied().chain(std::iter::repeat(0));
    let mut dice = |sides: usize| rolls.next().unwrap() % sides;
    let mut rows = document.tab(Tab::ALL[dice(Tab::ALL.len())]);
    loop {
        let row = rows.swap_remove(dice(rows.len()));
        let old = document.node(&row.address).map(|node| node.written());
        let change = match (dice(8), row.choice) {
            (0, _) if row.span.is_some() => Change::Remove,
            (1, _) => Change::Swap(dice(3)),
            (_, Choice::Open) => {
                rows = document.page(&row.address).unwrap();
                continue;
            }
            (_, Choice::Set(slot)) => {
                Change::Set(interview(document, Interview::new(slot, "", old), &mut dice))
            }
            (_, Choice::Add(slot)) => {
                Change::Add(interview(document, Interview::new(slot, "", None), &mut dice))
            }
            (_, Choice::Apply(edit) | Choice::ListMonster(edit)) => return edit,
        };
        return Edit::Value(row.address, change);
    }
}

proptest! {
    #![proptest_config(crate::seeded(120))]

    #[test]
    fn any_edits_to_a_mission_leave_it_readable_and_undo_to_the_same_bytes(
        style in 0..4_usize,
        steps in prop::collection::vec(
            prop_oneof![1 => edits(MISSION).prop_map(Ok), 2 => prop::collection::vec(0..5040_usize, 24).prop_map(Err)],
            1..16,
        ),
    ) {
        let bare = MISSION.replace("// A mission.", "").replace("// by the wall", "").replace("// The way in.", "");
        let text = [
            MISSION.to_owned(),
            MISSION.replace('\n', "\r\n"),
            bare.replace('\n', "").replace(",    ]", "]").replace(",)", ")"),
            bare.replace(",\n", " /* a */ , // b\n").replace("[\n", "[ // c\n"),
        ][style].clone();
        let mut document = open(&text);
        for step in steps {
            let edit = step.unwrap_or_else(|rolls| edit_of_a_row(&document, &rolls));
            let outcome = document.apply(edit.clone());
            document.end_stroke();
            let now = document.source();
            match outcome {
                // Valid answers can be wrong only in where they put a thing, or by a name in use.
                Err(Refusal::Mistake(why)) => prop_assert!(
                    ["cannot be in", "cannot share", "off the map", "given twice"].iter().any(|it| why.contains(it)),
                    "{edit:?}: {why}"
                ),
                outcome => prop_assert_ne!(outcome, Err(Refusal::Unreadable), "{:?}: {}", edit, now.text),
            }
            let read = now.map(&Content::shipped());
            prop_assert_eq!(read.map(drop).map_err(|wrong| wrong.to_string()), Ok(()), "{:?}", edit);
            prop_assert_eq!(now.text.matches("// ").count(), text.matches("// ").count(), "{}", now.text);
        }
        let edited = document.source().text.clone();
        while document.undo() {}
        prop_assert_eq!(&*document.source().text, text);
        while document.redo() {}
        prop_assert_eq!(&document.source().text, &edited);
    }
}
