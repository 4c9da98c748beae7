//! The modding reference is complete, the guide's examples work, and so does the example mod.

use std::path::Path;

use duskwalk::check::stealth::prove;
use duskwalk::check::{CheckedMap, Checker};
use duskwalk::content::script::{
    BonusDef, Condition, Consequence, GoalDef, MonsterSpec, Patrol, Trigger, When,
};
use duskwalk::content::*;
use duskwalk::game::Action;
use duskwalk::game::search::{Query, Tricks, Verdict, Way};

use crate::definitions::folder;
use crate::support::{Pty, names};

const GUIDE: &str = include_str!("../../docs/modding.md");
const REFERENCE: &str = include_str!("../../docs/reference.md");

fn blocks(page: &'static str, language: &str) -> impl Iterator<Item = &'static str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each example begins with a comment that names its file.
fn examples(page: &'static str) -> Vec<(&'static str, &'static str)> {
    blocks(page, "ron")
        .map(|text| (text.lines().next().unwrap().strip_prefix("// ").unwrap(), text))
        .collect()
}

/// The maps of a mod that has neither errors nor warnings.
fn maps_of_clean(top: &Path) -> Vec<CheckedMap> {
    let mut checker = Checker::new(Data::default());
    let checked = Checker::files(top).unwrap().into_iter().map(|file| checker.check(&file));
    checked
        .inspect(|file| assert!(file.diagnostics.is_empty(), "{}", file.diagnostics))
        .flat_map(|file| file.map)
        .collect()
}

#[test]
fn the_recipes_make_a_mod_whose_maps_can_be_won_unseen() {
    let top = folder(&examples(GUIDE));
    for map in maps_of_clean(top.path()) {
        let tricks = if map.blueprint.puzzle.is_some() { Tricks::ALL } else { Tricks::NONE };
        let proof = prove(&map.blueprint, &map.content, &Query::new(tricks, 50_000), |_| true).unwrap();
        assert!(matches!(proof.verdict, Verdict::Found(_)), "{}", map.blueprint.name);
    }
}

#[test]
fn the_example_mod_is_won_with_its_own_tool() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/geese");
    let [map] = &maps_of_clean(&top)[..] else { panic!("there is one map") };
    let proof = prove(&map.blueprint, &map.content, &Query::new(Tricks::ALL, 50_000), |_| true).unwrap();
    let Verdict::Found(Way { actions, .. }) = proof.verdict else { panic!("no way was found") };
    assert!(actions.iter().any(|action| matches!(action, Action::Use { .. })));
}

#[test]
fn every_command_runs_as_written() {
    let top = folder(&[]);
    for line in blocks(GUIDE, "sh").flat_map(str::lines) {
        let mut shell = Pty::command("sh", &top.path().join("saves"));
        let script = format!("exec {}", line.replacen("duskwalk", "\"$0\"", 1));
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_duskwalk")]);
        shell.cwd(top.path());
        let mut pty = Pty::run(shell);
        if matches!(line.split(' ').nth(1), None | Some("edit" | "play" | "replay" | "--data")) {
            pty.wait_until(line, |pty| pty.screen().alternate_screen()).send("\x03");
        }
        assert_eq!(pty.wait_for_exit(), 0, "{line}\n{}", pty.text());
    }
}

#[test]
fn the_map_in_the_readme_can_be_won_unseen() {
    let (_, rest) = include_str!("../../README.md").split_once("```ron\n").unwrap();
    let top = folder(&[("maps/porch.ron", rest.split_once("```").unwrap().0)]);
    let [map] = &maps_of_clean(top.path())[..] else { panic!("there is one map") };
    let proof = prove(&map.blueprint, &map.content, &Query::new(Tricks::NONE, 50_000), |_| true).unwrap();
    assert!(matches!(proof.verdict, Verdict::Found(_)));
}

#[test]
fn the_sample_mistake_is_as_the_checker_tells_it() {
    let porch = "(\n    rows: [\"@...>\"],\n    monsters: [(kind: \"gaurd\", at: (3, 0))],\n)";
    let told = parse_map("porch.ron", porch, &Content::shipped()).unwrap_err();
    assert_eq!(blocks(REFERENCE, "text").next(), Some(&*format!("{told}\n")));
}

#[test]
fn every_field_and_choice_is_described_in_its_section() {
    let sections: [(&str, &[&[&str]]); 14] = [
        ("Mods", &[names::<Look>(), names::<Manifest>()]),
        ("Maps", &[&map::FIELDS, names::<Repose>(), names::<MonsterSpec>()]),
        ("Goals", &[names::<GoalDef>(), names::<BonusDef>()]),
        (
            "Triggers",
            &[
                names::<Trigger>(),
                names::<When>(),
                names::<Condition>(),
                names::<Consequence>(),
                names::<Patrol>(),
            ],
        ),
        ("Campaigns", &[names::<Campaign>(), names::<Stage>(), names::<AlertLevel>(), names::<Remark>()]),
        (
            "The night",
            &[
                names::<ThiefDef>(),
                names::<JobDef>(),
                names::<TwistDef>(),
                names::<ContractDef>(),
                names::<ClueDef>(),
                names::<ClueSource>(),
                names::<FeatDef>(),
                names::<FeatTime>(),
            ],
        ),
        (
            "Monsters",
            &[names::<MonsterDef>(), names::<Gait>(), names::<Sense>(), names::<Habit>(), names::<Lines>()],
        ),
        ("Tools", &[names::<ToolDef>(), names::<Aim>(), names::<Effect>()]),
        ("Talents", &[names::<TalentDef>(), names::<Perk>(), names::<Knack>(), names::<Verb>()]),
        ("Terrain", &[names::<TerrainDef>(), names::<Passage>(), names::<TerrainTrait>()]),
        ("Lights", &[names::<LightDef>(), names::<Flame>()]),
        ("Items", &[names::<ItemDef>()]),
        ("Rules", &[names::<Rules>(), names::<Difficulties>(), names::<DifficultyRules>()]),
        ("Rooms", &[names::<RoomDef>()]),
    ];
    let floors =
        [names::<FloorDef>(), names::<Layout>(), names::<Ring>(), names::<Palette>(), names::<Patch>()];
    let floors =
        [&floors[..], &[names::<FloorGoal>(), names::<Posting>(), names::<Duty>(), names::<Find>()]].concat();
    let section = |heading| REFERENCE.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    for (heading, names) in sections.into_iter().chain([("Floors", &floors[..])]) {
        let text = [section(heading), section("Mods")].concat();
        let is_missing =
            |name: &&&str| !text.contains(&format!("`{name}`")) && !text.contains(&format!("`{name}("));
        assert_eq!(Vec::from_iter(names.concat().iter().filter(is_missing)), [&""; 0], "{heading}");
    }
}

#[test]
fn every_standard_glyph_is_listed() {
    let content = Content::shipped();
    for (thing, glyph) in Thing::all(&content) {
        let entry = match glyph {
            None | Some(' ') => continue,
            Some('`') => "`` ` ``".to_owned(),
            Some('|') => "`\\|`".to_owned(),
            Some(glyph) => format!("`{glyph}`"),
        };
        assert!(REFERENCE.contains(&format!("{entry} {}", thing.name(&content))), "{entry}");
    }
}

#[test]
fn every_shipped_tag_is_listed() {
    let (content, (_, tags)) = (Content::shipped(), REFERENCE.split_once("### Tags").unwrap());
    let of_rooms = content.rooms.iter().flat_map(|(_, room)| &room.tags);
    for tag in of_rooms.chain(content.floors.iter().flat_map(|floor| &floor.tags)) {
        assert!(tags.split("\n## ").next().unwrap().contains(&format!("\"{tag}\"")), "{tag}");
    }
}
