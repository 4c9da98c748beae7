//! Definitions in a mod that nothing can ever use.

use std::collections::{BTreeSet, HashSet};

use super::files::{Reader, Span};
use super::script::Name;
use super::{Content, Data, Diagnostics, Id, Layer, MAP_FOLDERS, Severity, Sort, Source};

impl Data {
    /// A warning for each definition that one of its mods adds and that no floor, map, trigger or other definition names.
    pub fn unused(&self, layer: &Layer, content: &Content) -> Diagnostics {
        let (mut used, asked_for) = used_by_definitions(content);
        let maps = MAP_FOLDERS.iter().flat_map(|folder| self.files(folder)).filter(|file| file.is_modded());
        for map in maps.map(|file| file.read().ok()?.map(content).ok()) {
            // A map that cannot be read may use anything.
            let Some(map) = map else { return Diagnostics::default() };
            let terrain: HashSet<_> = map.terrain.iter().map(|(_, &kind)| kind).collect();
            used.extend(
                content
                    .terrain
                    .iter()
                    .filter(|(kind, _)| terrain.contains(kind))
                    .map(|(_, def)| def.id.clone()),
            );
            used.extend(map.lights.iter().map(|light| content.lights[light.kind].id.clone()));
            used.extend(map.monsters.iter().map(|monster| content.monsters[monster.kind].id.clone()));
            let held = map.monsters.iter().flat_map(|monster| monster.holds.iter().flatten().copied());
            used.extend(
                map.items
                    .iter()
                    .map(|&(_, pickup)| pickup)
                    .chain(held)
                    .map(|pickup| content.pickup_id(pickup).clone()),
            );
            used.extend(map.kit.iter().flatten().map(|&tool| content.tools[tool].id.clone()));
            used.extend(map.talents.iter().map(|&talent| content.talents[talent].id.clone()));
            used.extend(map.script.triggers.iter().flat_map(|trigger| trigger.names()).map(|(_, id)| id));
        }

        let (shipped, mut found) = (Content::shipped(), Diagnostics::default());
        for (folder, key, sort, advice) in [
            ("terrain", "id", Sort::Terrain, "draw it in a map or a room"),
            ("lights", "id", Sort::Light, "put it in a map, a room or a floor's `lights`"),
            ("items", "id", Sort::Item, "put it in a map or a floor's `loot`, or make it a `prize`"),
            ("tools", "id", Sort::Tool, "give it a `price`, or put it in a map or a kit"),
            ("talents", "id", Sort::Talent, "give it a `price`, or give it to a thief"),
            ("monsters", "id", Sort::Monster, "put it in a map or a floor's `watch`"),
            ("rooms", "id", Sort::Room, "give it a tag that some floor asks for"),
            ("jobs", "id", Sort::Job, "list it in a floor's `jobs`"),
            ("floors", "name", Sort::Floor, "give it a tag that some campaign asks for"),
        ] {
            let read = |layer: &Layer| {
                let sources = layer.files(folder).into_iter().filter_map(|file| file.read().ok());
                sources.map(|source| content.scoped(&source)).collect::<Vec<_>>()
            };
            let all = self.mods().iter().flat_map(read);
            let models: BTreeSet<_> = all.flat_map(|source| names(&source, "like")).map(|it| it.0).collect();
            let used = asked_for.iter().find(|(own, _)| *own == sort).map_or(&used, |(_, asked)| asked);
            for source in read(layer) {
                let mut reader = Reader::new(&source);
                for (id, site) in names(&source, key) {
                    if !used.contains(&id) && !models.contains(&id) && !shipped.defines(sort, &id) {
                        reader.report(Severity::Warning, site, format!("nothing uses \"{id}\"")).help(advice);
                    }
                }
                found.append(reader.into_diagnostics());
            }
        }
        found
    }
}

/// The name in this field of each of a file's definitions, and where it is written.
fn names(source: &Source, field: &str) -> Vec<(Id, Span)> {
    let mut reader = Reader::new(source);
    let outline = reader.outline();
    let sites =
        outline.children(source.whole()).into_iter().filter_map(|entry| outline.field(entry.value, field));
    sites.filter_map(|site| Some((reader.value(site.value)?, site.value))).collect()
}

/// The things that are used, and apart from them the jobs, rooms and floors, which may have the names of things.
fn used_by_definitions(content: &Content) -> (BTreeSet<Id>, [(Sort, BTreeSet<Id>); 3]) {
    let mut named: Vec<(Sort, &Id)> = content.rules.references().collect();
    named.extend(content.own_rules.values().flat_map(|(rules, _)| rules.references()));
    named.extend(content.campaigns.iter().flat_map(|(_, def)| &def.talents).map(|id| (Sort::Talent, id)));
    named.extend(content.terrain.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.items.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.tools.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.talents.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.monsters.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.thieves.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.rooms.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.jobs.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.twists.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.clues.iter().flat_map(|(_, def)| def.references()));
    named.extend(content.floors.iter().flat_map(|floor| floor.references()));
    let of_sort = |sort| BTreeSet::from_iter(named.iter().filter(|it| it.0 == sort).map(|it| it.1.clone()));
    let (jobs, room_names) = (of_sort(Sort::Job), of_sort(Sort::Room));
    let mut used: BTreeSet<Id> = named.into_iter().map(|(_, id)| id.clone()).collect();
    let triggers = content
        .triggers()
        .into_iter()
        .chain(content.rooms.iter().flat_map(|(_, room)| room.triggers.clone()));
    used.extend(
        triggers
            .flat_map(|trigger| trigger.names())
            .filter(|(role, _)| matches!(role, Name::Defined(_)))
            .map(|(_, id)| id),
    );
    used.extend(content.tools.iter().filter(|(_, def)| def.price.get() > 0).map(|(_, def)| def.id.clone()));
    used.extend(content.talents.iter().filter(|(_, def)| def.price.get() > 0).map(|(_, def)| def.id.clone()));
    used.extend(content.items.iter().filter(|(_, def)| def.prize).map(|(_, def)| def.id.clone()));
    let rooms: Vec<_> = content
        .rooms
        .iter()
        .map(|(_, room)| room)
        .filter(|room| room.names().any(|name| room_names.contains(name)))
        .collect();
    used.extend(rooms.iter().flat_map(|room| room.legend.values().cloned()));
    let drawn: BTreeSet<char> =
        rooms.iter().flat_map(|room| room.rows.glyphs().iter().map(|(_, &glyph)| glyph)).collect();
    used.extend(
        super::Thing::all(content)
            .filter(|(_, glyph)| glyph.is_some_and(|glyph| drawn.contains(&glyph)))
            .map(|(thing, _)| Id::new(thing.name(content))),
    );
    let pools =
        content.campaigns.iter().flat_map(|(_, campaign)| &campaign.stages).flat_map(|stage| &stage.pool);
    let floors = pools.map(|&floor| content.floors[floor].id()).collect();
    let rooms = rooms.iter().map(|room| room.id.clone()).collect();
    (used, [(Sort::Job, jobs), (Sort::Room, rooms), (Sort::Floor, floors)])
}
