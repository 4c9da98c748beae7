//! The lessons can be won, and not without what they teach.

use duskwalk::check::review;
use duskwalk::check::stealth::{Repertoire, Verdict};
use duskwalk::content::Data;

use crate::wins::{assert_all_are_won, heist, heists_in, write_wins};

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
fn the_lesson_in_running_cannot_be_crept_past() {
    let lesson = heist("tutorial", "5-running");
    assert_eq!(lesson.searched(Repertoire::Moves), Verdict::Impossible);
}

/// Steps on its gravel are a lure too, and open more futures than a search can exhaust, so it is paved over.
#[test]
fn the_lesson_in_tricks_cannot_be_crept_past_in_silence() {
    let mut lesson = heist("tutorial", "3-tricks");
    let file = Data::new(None).files("tutorial").into_iter().find(|file| file.stem() == lesson.name).unwrap();
    let mut source = file.read().unwrap();
    source.text = source.text.replace("::::", "....").into();
    lesson.map = review(&source, &lesson.content).0.unwrap();
    assert_eq!(lesson.searched(Repertoire::Moves), Verdict::Impossible);
}
