//! A finished game as plain text, to read or to pass on.

use super::{Saved, Scored};
use crate::game::{Ending, PlayerView};
use crate::grid::{Area, Pos, Size};
use crate::story::{count, epitaph, floor_table, pace_table, provenance, score_sum};

const LAST_WORDS: usize = 10;
const SCENE: Size = Size::new(61, 21);

pub(super) fn summary(saved: &Saved, ending: Ending, scored: &Scored) -> String {
    let view = saved.game.view();
    let (thief, content) = (&view.thief, &*view.content);
    let list = |title: &str, names: Vec<String>| {
        (!names.is_empty()).then(|| format!("{title}: {}.", names.join(", ")))
    };
    let tools = thief.tools.iter().map(|slot| format!("{} ({})", content.tools[slot.kind].id, slot.charges));
    let talents = thief.talents.iter().map(|&talent| content.talents[talent].id.to_string());
    let last_words: Vec<_> = saved.log.lines().rev().take(LAST_WORDS).collect();

    let sections: [Vec<String>; 8] = [
        vec![format!("Duskwalk {}, {}", scored.release, scored.date()), provenance(view)],
        vec![
            epitaph(view, ending),
            format!("Score {} in {}.  {}", scored.score, count(scored.turns, "turn"), score_sum(view)),
        ],
        floor_table(view),
        pace_table(view, &saved.paces),
        crate::story::boast(view),
        [format!("Health {} of {}, and {} gold.", thief.health, thief.max_health, thief.gold)]
            .into_iter()
            .chain(list("Tools", tools.collect()))
            .chain(list("Talents", talents.collect()))
            .collect(),
        scene(view),
        last_words.iter().rev().map(|line| line.text.clone()).collect(),
    ];
    let paragraph =
        |lines: &Vec<String>| lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect();
    sections.iter().map(paragraph).collect::<Vec<String>>().join("\n")
}

/// What the thief knew of the place where it ended.
fn scene(view: &PlayerView) -> Vec<String> {
    let corner = view.thief.pos - Pos::new(SCENE.width() / 2, SCENE.height() / 2);
    let symbols: Vec<_> = Area { corner, size: SCENE }.positions().map(|pos| symbol(view, pos)).collect();
    let margin = |row: &[char]| row.iter().position(|&symbol| symbol != ' ');
    let rows: Vec<_> = symbols.chunks(SCENE.width() as usize).filter(|row| margin(row).is_some()).collect();
    let least = rows.iter().filter_map(|row| margin(row)).min().unwrap_or(0);
    rows.iter().map(|row| row[least..].iter().collect()).collect()
}

fn symbol(view: &PlayerView, pos: Pos) -> char {
    let (content, memory) = (&*view.content, &view.memory);
    let monster = view.monsters.iter().find(|monster| monster.pose.pos == pos);
    let look = (monster.map(|monster| content.monsters[monster.demeanour.kind].look))
        .or_else(|| Some(content.pickup_look(*memory.items.get(&pos)?.last()?)))
        .or_else(|| Some(content.lights[memory.lamps.get(&pos)?.kind].look))
        .or_else(|| Some(memory.ground(content, pos)?.look));
    if pos == view.thief.pos { '@' } else { look.map_or(' ', |look| look.ascii_symbol()) }
}
