//! Whether a room's goal can be had, and carried out again, judged by itself and with an empty kit.

use crate::content::files::Reader;
use crate::content::map::Layout;
use crate::content::{
    Blueprint, Content, Data, DataFile, Diagnostics, Finding, Id, Reach, RoomDef, Severity, Subject,
    TerrainDef, sealing_triggers,
};
use crate::grid::Pos;
use crate::levelgen::strongroom_alone;

/// Judges the rooms that mods define.
pub fn unplayable_rooms(data: &Data, content: &Content) -> Diagnostics {
    let mut found = Diagnostics::default();
    for source in
        data.files("rooms").into_iter().filter(DataFile::is_modded).filter_map(|file| file.read().ok())
    {
        let mut reader = Reader::new(&source);
        for entry in reader.outline().children(source.whole()) {
            let outline = reader.outline();
            let id = outline.site(entry.value, "id");
            let room = reader.value::<Id>(id).and_then(|id| content.rooms.find(&id));
            let Some(fault) = room.and_then(|room| room_fault(&content.rooms[room], content)) else {
                continue;
            };
            // A room that is `like` another may have no rows of its own.
            let rows = outline.list(outline.site(entry.value, "rows")).unwrap_or_default();
            let cell = if let Subject::Cell(at) = fault.subject { Some(at) } else { None };
            let site = match cell.filter(|at| rows.len() > at.y as usize) {
                Some(at) => Layout { rows, ..Layout::default() }.glyph(at, outline),
                None => id,
            };
            reader.report(fault.severity, site, fault.message).help(fault.help.unwrap_or_default()).cell =
                cell;
        }
        found.append(reader.into_diagnostics());
    }
    found
}

pub fn room_fault(room: &RoomDef, content: &Content) -> Option<Finding> {
    let size = room.rows.glyphs().size();
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let sockets = [(right / 2, 0), (right / 2, bottom), (0, bottom / 2), (right, bottom / 2)].map(Pos::from);
    // A defence leads to the door in the middle of its top row, and a vault is opened in the middle of any wall.
    let goals: Vec<Pos> = if room.is_defence() { vec![sockets[0]] } else { room.marked('A').collect() };
    let doors: Vec<Pos> = room.entrances().map(|(at, _)| at).collect();
    let doors = if doors.is_empty() { sockets.to_vec() } else { doors };
    goals.into_iter().find_map(|goal| {
        let maps: Vec<_> = doors.iter().filter_map(|&door| alone(room, goal, door, content)).collect();
        let reaches: Vec<_> = maps.iter().map(|map| Reach::of(map, content)).collect();
        let Some(open) = reaches.iter().position(|reach| reach.items[0]) else {
            let help = match reaches.first()?.locks.first_key_value() {
                Some((key, doors)) => {
                    format!("the door at {} needs the {key}: put one in the room, or on a belt", doors[0])
                }
                None if room.entrances().next().is_none() => {
                    "a vault is entered at the middle of a wall, so open a way from there: the thief may come with no tools".to_owned()
                }
                None => "open a way to it: the thief may come with no tools".to_owned(),
            };
            let message = format!("in this room, {goal} cannot be reached from any way in");
            return Some(Finding::new(Severity::Error, Subject::Cell(goal), message).help(help));
        };
        let sealing = sealing_triggers(&maps[open], content).pop()?;
        let message = sealing.message.replace("this trigger", "a trigger of this room");
        Some(Finding::new(Severity::Warning, Subject::Rows, message).help(sealing.help?))
    })
}

/// The room as a map, entered and left at `door`, whose first item lies at `goal`.
fn alone(room: &RoomDef, goal: Pos, door: Pos, content: &Content) -> Option<Blueprint> {
    let first = |wanted: fn(&TerrainDef) -> bool| content.terrain.iter().find(|(_, def)| wanted(def));
    let ((_, ground), (exit_kind, exit)) = (first(TerrainDef::is_ground)?, first(TerrainDef::is_exit)?);
    let (_, item) = content.items.iter().find(|(_, def)| def.perks.is_empty() && def.worth.get() > 0)?;
    let mut map = strongroom_alone(content, room, 0, &item.id, &ground.id, &exit.id)?;
    (map.items[0].0, map.start, map.terrain[door]) = (goal, Some(door), exit_kind);
    // Its weak points lie outside, where he is taken to get at them.
    for id in room.weak_points.values().flat_map(|things| things.iter()) {
        let belt = content.monsters.find(id).into_iter().flat_map(|kind| &content.monsters[kind].holds);
        map.items.extend(belt.chain([id]).filter_map(|id| content.pickup(id)).map(|pickup| (door, pickup)));
    }
    Some(map)
}
