//! Puzzles: the ladder, the generator, their codes, and playing one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::Arc;

use duskwalk::check::review;
use duskwalk::check::stealth::{opening, wins_unseen};
use duskwalk::content::script::When;
use duskwalk::content::{Blueprint, Content, Data, Difficulty, Seed, Source, Text, map_text, parse_map};
use duskwalk::game::search::{Query, Tricks, Verdict, Way, search};
use duskwalk::game::{Action, Game, Plan, Risk, Solution, Vision};
use duskwalk::grid::{Dir, Pos};
use duskwalk::puzzle::{BadCode, GRADES, Made, Order, decode, encode, generate};
use duskwalk::save::{Saves, Solved};
use duskwalk::tui::{GameSetup, Title};
use rayon::prelude::*;
use tempfile::tempdir;

use crate::support::{Driver, context, folder, run};

fn ladder() -> Vec<Blueprint> {
    let read = |file: duskwalk::content::DataFile| {
        let (map, diagnostics) = review(&file.read().unwrap(), &Content::shipped());
        assert!(diagnostics.is_empty(), "{diagnostics}");
        map.unwrap()
    };
    Data::default().files("puzzles").into_iter().map(read).collect()
}

fn made(seed: u64, grade: u8) -> Made {
    generate(Seed(seed), grade, &mut |_| true).unwrap()
}

fn ask(map: &Blueprint, tricks: Tricks, most_turns: Option<i32>) -> Verdict {
    let game = opening(map, &Content::shipped()).unwrap();
    search(game.world(), &Query { most_turns, ..Query::new(tricks, 500_000) }).verdict
}

/// Walking fails, the way wins by the real rules, and a plan foresees all of it.
fn assert_is_fair(map: &Blueprint, way: &Way) {
    let (name, game) = (&map.name, opening(map, &Content::shipped()).unwrap());
    assert_eq!(ask(&unwired(map), Tricks::NONE, None), Verdict::Impossible, "{name}");
    assert!(wins_unseen(game.clone(), &way.actions), "{name}");
    let plan = Plan::of(game.view(), way.actions.iter().copied());
    let steps = plan.steps();
    assert!(steps.iter().all(|step| step.risk == Risk::Safe && step.doubt.is_none()), "{name}: {steps:#?}");
    assert!(steps.len() == way.actions.len() && steps[steps.len() - 1].is_last, "{name}");
}

/// One who does just as he is told, and takes the least like the answer's of the throws that are marked, gets out.
fn assert_hints_lead_out(map: &Blueprint) {
    let (name, game) = (&map.name, opening(map, &Content::shipped()).unwrap());
    let solution = Solution::read(game.view(), map.puzzle.as_ref().unwrap().answer.as_str()).unwrap();
    let mut plan = Plan::new(game.view());
    while !plan.steps().last().is_some_and(|step| step.is_last) {
        let (lead, laid) = (solution.lead(&plan), plan.steps().len());
        assert_eq!(lead.kept, laid, "{name}");
        plan.go_on_from(laid, lead.next.way);
        match lead.next.trick.map(|(step, _)| step.action) {
            Some(Action::Use { slot, .. }) => {
                let target = solution.throws(&plan, slot, map.terrain.size().positions()).pop().unwrap();
                plan.insert(Action::Use { slot, target }).unwrap();
            }
            Some(action) => plan.insert(action).unwrap(),
            None => assert!(plan.steps().len() > laid, "{name}"),
        }
    }
    assert!(wins_unseen(game, &Vec::from_iter(plan.steps().iter().map(|step| step.action))), "{name}");
}

#[test]
fn the_hints_lead_through_every_rung() {
    ladder().par_iter().for_each(assert_hints_lead_out);
}

/// The map with its levers cut off, since the search takes working one for walking.
fn unwired(map: &Blueprint) -> Blueprint {
    let mut map = map.clone();
    map.script.triggers.retain(|trigger| !matches!(trigger.when, When::Use(_)));
    map
}

fn assert_has_its_par(map: &Blueprint) {
    let (name, terms) = (&map.name, map.puzzle.as_ref().unwrap());
    let way = ask(map, Tricks::ALL, Some(terms.par)).way().unwrap_or_else(|| panic!("{name}: no way in par"));
    assert_is_fair(map, &way);
    if terms.is_proved {
        assert_eq!(ask(map, Tricks::ALL, Some(terms.par - 1)), Verdict::Impossible, "{name}");
    }
}

#[test]
fn no_rung_of_the_ladder_can_be_walked_and_the_short_ones_have_their_par() {
    let ladder = ladder();
    assert!(ladder.len() >= 28 && ladder.iter().all(|map| !map.puzzle.as_ref().unwrap().ideas.is_empty()));
    ladder.par_iter().for_each(|map| match map.puzzle.as_ref().unwrap().par {
        ..=20 => assert_has_its_par(map),
        _ => assert_eq!(ask(&unwired(map), Tricks::NONE, None), Verdict::Impossible, "{}", map.name),
    });
}

#[test]
#[ignore = "a long sweep"]
fn so_has_every_rung() {
    ladder().par_iter().for_each(assert_has_its_par);
}

fn sweep(seeds: u64) {
    let (mut seen, content) = (BTreeSet::new(), Content::shipped());
    for grade in GRADES {
        let (mut alone, mut proved) = (BTreeMap::<String, u64>::new(), 0);
        for Made { map, way } in (0..seeds).into_par_iter().map(|seed| made(seed, grade)).collect::<Vec<_>>()
        {
            let terms = map.puzzle.as_ref().unwrap();
            assert_is_fair(&map, &way);
            assert_hints_lead_out(&map);
            assert_eq!((way.actions.len() as i32, way.is_shortest), (terms.par, terms.is_proved));
            let mut tricks: BTreeSet<_> = way.tricks.iter().map(|(_, it)| format!("{it:?}")).collect();
            assert!(tricks.len() + map.script.triggers.len() >= grade.into(), "{}", map.name);
            assert!(seen.insert(map_text(&Blueprint { name: Text::default(), ..map.clone() }, &content)));
            proved += u64::from(terms.is_proved);
            if tricks.len() == 1 && map.script.triggers.is_empty() {
                *alone.entry(tricks.pop_first().unwrap()).or_default() += 1;
            }
        }
        println!("grade {grade}: {proved} of {seeds} pars are proved, and one trick solves {alone:?}");
        assert!(seeds < 20 || alone.values().all(|&solved| 3 * solved <= seeds));
    }
}

#[test]
fn generated_puzzles_are_fair() {
    sweep(2);
}

#[test]
#[ignore = "a long sweep"]
fn so_are_500_and_no_one_trick_solves_a_third_of_a_grade() {
    sweep(std::env::var("PROPTEST_CASES").map_or(100, |cases| cases.parse().unwrap()));
}

#[test]
fn the_command_prints_the_same_map_as_the_seed_gives_anywhere() {
    let top = folder(&[]);
    let (status, text, _) = run(top.path(), "puzzle --seed 3 --grade 1");
    assert_eq!((status, parse_map("3.ron", &text, &Content::shipped()).unwrap()), (0, made(3, 1).map));
    assert_eq!(run(top.path(), "puzzle --grade 6").0, 2);
}

#[test]
fn a_code_carries_the_map_however_it_is_copied_and_a_bad_one_is_refused() {
    let (content, map) = (Content::shipped(), ladder().swap_remove(9));
    let code = encode(&map, &content);
    let boxed: String =
        code.as_bytes().chunks(50).map(|row| format!("│ {} │\r\n", String::from_utf8_lossy(row))).collect();
    for copied in [code.clone(), boxed, format!("\"{code}\".")] {
        assert_eq!(map_text(&decode(&copied, &content).unwrap(), &content), map_text(&map, &content));
    }
    for at in (4..code.len() - 1).step_by(7) {
        let other = if &code[at..=at] == "A" { "B" } else { "A" };
        for bad in [format!("{}{other}{}", &code[..at], &code[at + 1..]), code[..=at].to_owned()] {
            assert!(matches!(decode(&bad, &content), Err(BadCode::Damaged)), "{bad}");
        }
    }
    assert!(matches!(decode("hello", &content), Err(BadCode::NotACode)));
    assert!(matches!(decode("dw2.abc", &content), Err(BadCode::Newer)));
    assert!(matches!(decode(&code.repeat(40), &content), Err(BadCode::TooLarge)));
    let vast = format!(
        r#"(rows: [{}"@>{}"], par: 1)"#,
        format!("\"{}\",", ".".repeat(300)).repeat(300),
        ".".repeat(298)
    );
    let vast = encode(&parse_map("vast.ron", &vast, &content).unwrap(), &content);
    assert!(matches!(decode(&vast, &content), Err(BadCode::TooLarge)));
    assert!(matches!(
        decode(&encode(&Blueprint { puzzle: None, ..map }, &content), &content),
        Err(BadCode::NoPar)
    ));
}

fn title(saves: &std::path::Path) -> Driver {
    let context = context(saves);
    Driver::new(Title::new(&context), context)
}

const FIRST_HEIST: &str = "t Tab Enter > > Enter";

#[test]
fn the_first_heist_is_one_key_from_the_title_and_six_from_being_solved() {
    let saves = tempdir().unwrap();
    let mut game = title(saves.path());
    game.press("Enter")
        .shows("1. The First Heist")
        .press(FIRST_HEIST)
        .settle()
        .shows("Solved")
        .shows("The Debt");
    game.press("Enter").shows("2. ");
    title(saves.path()).lacks("first heist").press("p").shows("1 of ");
}

#[test]
fn a_run_that_fails_comes_back_as_its_plan() {
    let saves = tempdir().unwrap();
    let mut game = title(saves.path());
    game.press("Enter > > Enter").settle().shows("only a rehearsal").lacks("Solved");
    game.press("Backspace Backspace").shows("turn 0,").press("I").shows("north-west corner");
    game.press("t Tab Enter Enter Enter")
        .settle()
        .shows("So far, so good")
        .press("> > Enter")
        .settle()
        .shows("Solved");
}

#[test]
fn the_best_turns_and_tricks_are_kept_apart_and_a_damaged_file_is_left_alone() {
    let top = tempdir().unwrap();
    let (saves, key) = (Saves::new(&top.path().join("new")), Text::new("own"));
    for (turns, tricks) in [(20, 1), (12, 3), (30, 4)] {
        saves.add_solved(&key, Solved { turns, tricks }).unwrap();
    }
    assert_eq!(saves.solved().unwrap()[&key], Solved { turns: 12, tricks: 1 });

    fs::write(top.path().join("puzzles.ron"), "Puzzles(version: 3, sol").unwrap();
    title(top.path()).press("Enter").press(FIRST_HEIST).settle().shows("Not saved");
    assert_eq!(fs::read_to_string(top.path().join("puzzles.ron")).unwrap(), "Puzzles(version: 3, sol");
}

#[test]
fn any_map_with_a_par_is_a_puzzle_with_one_use_of_each_tool() {
    let (saves, content) = (tempdir().unwrap(), Content::shipped());
    let text = r#"(rows: ["@.#..", "..#.g", "....>"], kit: ["pebble", "pebble"], par: 4)"#;
    let map = parse_map("own.ron", text, &content).unwrap();
    let mut game = opening(&map, &content).unwrap();
    game.act(Action::Wait).unwrap();
    assert_eq!((game.view().thief.tools[0].charges, game.view().monsters.len()), (2, 1));
    playing(map, saves.path()).shows("par 4").press("I").shows("Nothing else is in the way");
}

#[test]
fn a_rehearsal_does_not_stop_to_ask_about_a_step_that_would_strand_him() {
    let text = r#"(rows: ["@...>"], places: {"trap": [(2, 0)], "gate": [(3, 0)]}, par: 4,
        triggers: [(when: Enter("trap"), foretold: "a gate falls", then: [Terrain("gate", "wall")])])"#;
    let (saves, map) = (tempdir().unwrap(), parse_map("own.ron", text, &Content::shipped()).unwrap());
    playing(map, saves.path()).press("l l Enter").settle().shows("So far, so good");
}

#[test]
fn a_way_that_cannot_be_unseen_goes_wrong_at_the_watcher_who_is_still_to_be_beaten() {
    let (map, game) = rung("A Slow Fuse");
    let mut plan = Plan::of(game.view(), [Action::Use { slot: 1, target: map.lights[0].at }]);
    let jewel = map.items[0].0;
    plan.head_for(jewel).unwrap();
    let seen = plan.steps().iter().find(|step| step.goes_wrong()).unwrap();
    assert!(seen.to.steps_to(jewel) <= 2 && plan.view().thief.pos == jewel, "{seen:?}");
    assert!(plan.undo() && plan.steps().len() == 1);
}

fn rung(name: &str) -> (Blueprint, Game) {
    let map = ladder().into_iter().find(|map| map.name.as_str() == name).unwrap();
    let game = opening(&map, &Content::shipped()).unwrap();
    (map, game)
}

#[test]
fn a_way_that_is_blocked_leaves_nothing_behind_when_it_is_taken_back() {
    let (map, game) = rung("Two Birds");
    let mut plan = Plan::new(game.view());
    for _ in 0..2 {
        assert!(plan.head_for(map.items[0].0).is_err() || plan.steps().iter().any(|step| step.goes_wrong()));
    }
    while plan.undo() {}
    assert!(plan.steps().is_empty() && plan.stuck().is_none());
}

#[test]
fn a_theft_waits_for_the_back_that_is_about_to_be_turned() {
    let (map, game) = rung("Back to the Wall");
    let (mut plan, post) = (Plan::new(game.view()), map.monsters[0].at);
    plan.go_to(post.step(Dir::West)).unwrap();
    plan.insert(Action::Use { slot: 0, target: post + Pos::new(3, 1) }).unwrap();
    assert!(plan.insert(Action::Step(Dir::East)).is_err());
    plan.insert_when_ready(Action::Step(Dir::East)).unwrap();
    assert_eq!(plan.view().thief.satchel.len(), 1);
}

fn playing(map: Blueprint, saves: &std::path::Path) -> Driver {
    let context = context(saves);
    let play = GameSetup::Map(Arc::new(map), Difficulty::Normal).begin(Vision::default(), &context).unwrap();
    Driver::new(play, context)
}

#[test]
fn aiming_in_a_puzzle_says_which_throw_gets_him_past_and_where_to_throw_from() {
    let saves = tempdir().unwrap();
    let mut screen = playing(ladder().swap_remove(1), saves.path());
    screen.press("t").lacks("will do").press("I").shows("You are led to the place. Now, use the pebble");
    screen.press("t I").shows("will do").press("Enter >").shows("jewel").shows("Unseen so far");
}

#[test]
fn the_aid_does_not_spend_a_tool_that_is_needed_later() {
    let map = r#"(rows: [".###.#############.##", "...*.#############.##", "@...................>"],
        par: 20, perks: [NoDash, NoStrikes], kit: ["smoke bomb"], bell: 0, ideas: ["Mind the torch."],
        monsters: [(kind: "sentinel", at: (4, 0), facing: South), (kind: "gargoyle", at: (18, 0), facing: South)])"#;
    let saves = tempdir().unwrap();
    let mut screen = playing(parse_map("keep.ron", map, &Content::shipped()).unwrap(), saves.path());
    screen.press("t l l l Enter I").shows("No way on is known after turn 1 (smoke bomb)");
    screen.press("I").shows("turn 0,").shows("Hint: Mind the torch.");
    screen.press("t I").lacks("will do").shows("into the torch");
}

#[test]
fn pointing_at_a_flame_goes_to_a_side_from_which_it_is_safe_to_put_out() {
    let saves = tempdir().unwrap();
    let mut screen = playing(ladder().swap_remove(8), saves.path());
    screen.press("x n l l l l l l Enter").shows("snuff").shows("Unseen so far");
}

#[test]
fn the_answer_to_a_generated_puzzle_can_be_shown_and_is_not_recorded() {
    let saves = tempdir().unwrap();
    let map = Order::Graded(Seed(1), 2).make(&Content::shipped(), &mut |_| true).unwrap();
    let mut screen = playing(map, saves.path());
    screen.press("Esc").shows(", grade 2 ").press("w").shows("The job is done");
    screen.press("Enter").settle().shows("The answer was shown");
    assert!(Saves::new(saves.path()).solved().unwrap().is_empty());
}

#[test]
fn a_hint_gives_the_idea_of_the_trick_that_is_needed_next() {
    let saves = tempdir().unwrap();
    let mut screen = playing(rung("The Long Way Over").0, saves.path());
    screen.press("I").shows("Hint: The bridge is watched").shows("turn 0,");
    screen.press("I").shows("into the torch").press(">").press("I").shows("Hint: The bridge is watched");
    screen.press("n I").shows("Hint: The gargoyle cannot be fooled");
}

#[test]
fn an_answer_that_does_not_solve_its_puzzle_is_reported() {
    let says = |answer: &str| {
        let text = format!(r#"(rows: ["@.>"], par: 2, answer: "{answer}")"#);
        review(&Source::new("own.ron", &text), &Content::shipped()).1.to_string()
    };
    assert_eq!(says("e / e"), "");
    assert!(says("e east").contains("\"east\" is not a move"));
    assert!(says("e n e").contains("it goes wrong on turn 2"));
    assert!(says("e").contains("it stops before the job is done"));
}
