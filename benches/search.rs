//! The stealth search on every drawn map and strongroom: by moving and waiting, and then with tricks.
//!
//!     cargo bench --bench search [-- NAME]

use std::time::Instant;

use duskwalk::check::stealth::opening;
use duskwalk::content::{Data, Id, parse_map};
use duskwalk::game::search::{Query, Tricks, Verdict, search};
use duskwalk::levelgen::strongroom_alone;

const BUDGET: u64 = 30_000;

fn main() {
    let only = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let data = Data::new(std::env::var_os("DUSKWALK_DATA").as_deref().map(AsRef::as_ref));
    let content = data.content().unwrap();
    let drawn = data.files("maps").into_iter().map(|file| {
        let source = file.read().unwrap();
        (format!("map {}", file.stem()), parse_map(&source.name, &source.text, &content).unwrap())
    });
    let [item, ground, exit] = ["jewel", "floor", "stair"].map(Id::new);
    let rooms = content.rooms.iter().filter(|(_, room)| room.is_strongroom()).map(|(_, room)| {
        (format!("room {}", room.id), strongroom_alone(&content, room, 0, &item, &ground, &exit).unwrap())
    });
    let (mut work, mut gave_up, began) = (0, 0, Instant::now());
    for (name, map) in drawn.chain(rooms).filter(|(name, _)| name.contains(&only)) {
        let game = opening(&map, &content).unwrap();
        print!("{name:28}");
        for tricks in [Tricks::NONE, Tricks::ALL] {
            let began = Instant::now();
            let answer = search(game.world(), &Query::new(tricks, BUDGET));
            let verdict = match &answer.verdict {
                Verdict::Found(way) => format!("{} turns", way.actions.len()),
                Verdict::Impossible => "none".to_owned(),
                Verdict::GaveUp => "gave up".to_owned(),
            };
            print!("{verdict:>12} {:>6} played {:>5} ms", answer.work, began.elapsed().as_millis());
            work += answer.work;
            gave_up += u32::from(answer.verdict == Verdict::GaveUp);
        }
        println!();
    }
    println!(
        "{work} turns played in {:.2} s, and {gave_up} searches given up",
        began.elapsed().as_secs_f64()
    );
}
