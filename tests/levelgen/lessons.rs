//! The lessons can be won, and not without what they teach. Each is offered when first needed, until it is done.

use std::fs;
use std::path::Path;

use duskwalk::check::review;
use duskwalk::check::stealth::opening;
use duskwalk::content::{Content, Data, Id, Source};
use duskwalk::game::search::{Tricks, Verdict};
use duskwalk::game::{Action, Ending, Game, Outset, Phase, Vision, Ware};
use duskwalk::save::{Records, Saves};
use duskwalk::session::Session;
use duskwalk::tui::{Context, Depth, GameSetup, Play, Title};
use tempfile::tempdir;

use crate::support::{Driver, context};
use crate::wins::{assert_all_are_won, heist, heists_in, write_wins};

const OFFER: &str = "New to this?";

fn screen(setup: GameSetup, context: Context) -> Driver {
    Driver::new(setup.begin(Vision::default(), &context).unwrap(), context)
}

fn outset(campaign: &str) -> Outset {
    Outset { campaign: Some(Id::new(campaign)), ..Outset::default() }
}

fn moves(folder: &str, map: &str) -> Vec<Action> {
    heist(folder, map).moves().unwrap()
}

/// Plays a game as the screen would, so that it leaves a score.
fn finish(game: Game, actions: &[Action], saves: &Path) {
    let mut session = Session::begin(game, &Saves::new(saves), || ());
    actions.iter().for_each(|&action| _ = session.act(action).unwrap());
    assert_eq!(session.view().run.ending(), Some(Ending::Escaped));
    session.save().unwrap();
}

fn is_ticked(name: &str, saves: &Path) -> bool {
    let context = context(saves);
    let mut title = Driver::new(Title::new(&context), context);
    let list = title.resize(80, 40).press("t").shows(name).text();
    list.lines().any(|row| row.contains(name) && row.contains('✓'))
}

/// A campaign of this map twice over, with a fence between.
fn night_on(map: &str, folder: &Path) -> Driver {
    let campaign = r#"(stages: [(id: "1", map: "own", fence: true, next: ["2"]), (id: "2", map: "own")])"#;
    for (path, text) in [("mod/campaigns/own.ron", campaign), ("mod/maps/own.ron", map)] {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    let context = Context::new(Data::new(Some(&folder.join("mod"))), folder.into(), Depth::TrueColour);
    screen(GameSetup::Campaign(outset("own")), context.unwrap())
}

#[test]
fn every_lesson_is_won_by_its_moves() {
    assert_all_are_won(&heists_in("tutorial"));
}

#[test]
#[ignore = "writes into the source tree"]
fn write_the_wins() {
    write_wins(heists_in("tutorial"));
}

#[test]
fn no_lesson_is_passed_by_travel_alone() {
    let content = Content::shipped();
    let maps = (0..Data::default().files("tutorial").len()).map(GameSetup::Lesson);
    let campaigns = content.campaigns.iter().filter(|(_, campaign)| campaign.is_a_lesson());
    let campaigns = campaigns.map(|(_, campaign)| GameSetup::Campaign(outset(campaign.id.as_str())));
    for lesson in maps.chain(campaigns) {
        let saves = tempdir().unwrap();
        let mut game = screen(lesson, context(saves.path()));
        (0..60).for_each(|_| _ = game.press(">").settle());
        let run = &game.app.screen::<Play>().unwrap().view().run;
        assert!(run.record.iter().all(|floor| !floor.finished), "{}", game.text());
    }
}

#[test]
fn the_same_presses_do_pass_a_map_that_asks_for_nothing() {
    let folder = tempdir().unwrap();
    night_on(r#"(rows: ["@....+....>"])"#, folder.path()).press(">").settle().shows("The fence");
}

/// These are small enough for the search to exhaust in a moment.
#[test]
fn the_lessons_in_a_trick_cannot_be_crept_through() {
    let tricks = ["5-running", "crawlways", "hauling", "slipping", "smoke"];
    for name in tricks.into_iter().chain(["thief-gloamer", "thief-linkboy", "thief-mummer"]) {
        assert_eq!(heist("tutorial", name).searched(Tricks::NONE), Verdict::Impossible, "{name}");
    }
}

#[test]
fn each_lesson_is_offered_when_what_it_teaches_is_first_met() {
    let guard = |facing| format!(r#"monsters: [(kind: "guard", at: (3, 0), facing: {facing})]"#);
    let pacing = r#"monsters: [(kind: "guard", at: (12, 2), patrol: [(0, 2), (12, 2)])]"#;
    let cases = [
        ("Crawlways", r#"rows: ["@.o.>"]"#.to_owned(), "l"),
        ("Pockets", r#"rows: ["@.L", "..>"]"#.to_owned(), "l"),
        ("Push and drag", r#"rows: ["@.X.>"]"#.to_owned(), "l"),
        ("Push and drag", format!(r#"rows: ["@.....>"], {}"#, guard("East")), "l l l"),
        ("Slipping past", format!(r#"rows: ["@.....>"], kit: [], {}"#, guard("West")), "l l Enter"),
        (
            "Smoke",
            format!(r#"rows: ["@.....>", "...*..."], kit: ["smoke bomb"], {}"#, guard("West")),
            ". . Enter",
        ),
        (
            "Footsteps",
            format!(r#"rows: ["@...........>", "HHHHHHHHHHHHH", "............."], {pacing}"#),
            "l l l l",
        ),
        ("The bell", r#"rows: ["@.>"], bell: 17"#.to_owned(), ". ."),
        ("The fence", r#"rows: ["@.>"]"#.to_owned(), "l l"),
    ];
    for (lesson, map, keys) in cases {
        let folder = tempdir().unwrap();
        let mut game = night_on(&format!("({map})"), folder.path());
        game.resize(160, 50).lacks(OFFER).press(keys).shows(&format!("The lesson \"{lesson}\""));
    }
}

#[test]
fn an_offer_made_on_a_journey_can_still_be_read_at_its_end() {
    let folder = tempdir().unwrap();
    night_on(r#"(rows: ["@.o......", "HHHHHHHH>"])"#, folder.path())
        .press("o")
        .settle()
        .shows("\"Crawlways\"");
}

#[test]
fn an_offer_is_made_once_and_leads_to_its_lesson_and_back() {
    let folder = tempdir().unwrap();
    let mut game = night_on(r#"(name: "Own", rows: ["@.o.>"])"#, folder.path());
    game.press("l").shows(OFFER).press("h l m");
    assert!(game.text().matches(OFFER).count() <= 2 && !game.text().contains("(×2)"), "{}", game.text());
    game.press("Esc Esc t Enter").shows("is a crawlway").press("Esc s").shows("Own");
}

#[test]
fn each_thief_is_offered_a_lesson_until_it_is_done_and_ticked() {
    let (content, saves) = (Content::shipped(), tempdir().unwrap());
    for (kind, thief) in content.thieves.iter().skip(1) {
        let name = format!("The {}", thief.id);
        let offer = format!("The lesson \"{name}\"");
        let night = || {
            let setup = GameSetup::Campaign(Outset { thief: Some(kind), ..Outset::default() });
            screen(setup, context(saves.path()))
        };
        night().resize(400, 50).shows(&offer);
        assert!(!is_ticked(&name, saves.path()));

        let lesson = heist("tutorial", &format!("thief-{}", thief.id));
        finish(opening(&lesson.map, &content).unwrap(), &lesson.moves().unwrap(), saves.path());
        night().resize(400, 50).lacks(&offer);
        assert!(is_ticked(&name, saves.path()));
    }
}

#[test]
fn a_lesson_that_is_a_campaign_is_ticked_and_counts_as_no_night() {
    let saves = tempdir().unwrap();
    let game = Game::set_out(&Content::shipped(), &outset("lesson-bell"), Vision::default());
    finish(game, &moves("maps/lessons", "bell"), saves.path());
    assert!(is_ticked("The bell", saves.path()) && !is_ticked("The fence", saves.path()));
    let records = Records::of(&Saves::new(saves.path()).scored().unwrap());
    assert!(records.thieves.is_empty() && records.feats.is_empty(), "{records:?}");
}

#[test]
fn the_fence_is_reached_in_its_lesson_and_a_bribe_keeps_a_guard_away() {
    let mut game = Game::set_out(&Content::shipped(), &outset("lesson-fence"), Vision::default());
    moves("maps/lessons", "takings").into_iter().for_each(|action| _ = game.act(action).unwrap());
    let Phase::Fence(stock) = &game.view().run.phase else { panic!("there is no fence") };
    let bribe = stock.iter().position(|offer| offer.ware == Ware::Bribe).unwrap();

    let mut thrifty = game.clone();
    thrifty.act(Action::GoOn).unwrap();
    [Action::Buy(bribe), Action::GoOn].into_iter().for_each(|action| _ = game.act(action).unwrap());
    assert_eq!([&game, &thrifty].map(|game| game.world().crowd.all().len()), [1, 2]);
    moves("maps/lessons", "spending").into_iter().for_each(|action| _ = game.act(action).unwrap());
    assert_eq!(game.view().run.ending(), Some(Ending::Escaped));
}

#[test]
fn check_warns_of_a_lesson_that_would_never_be_offered() {
    let source = Source::new("own.ron", r#"(rows: ["@>"], teaches: ["footstep", "crate", "mummer"])"#);
    let warnings = review(&source, &Content::shipped()).1;
    assert_eq!(warnings.iter().count(), 1, "{warnings}");
    assert!(warnings.to_string().contains("did you mean \"footsteps\"?"), "{warnings}");
}
