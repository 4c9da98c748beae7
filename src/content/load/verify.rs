//! What must hold between definitions, once all of them are read.

use std::collections::BTreeMap;

use super::{Loader, Origin, Scrutiny, Written};
use crate::content::script::{Known, Trigger, builtin};
use crate::content::{Content, FloorDef, Glyph, Id, Reference};

impl Written {
    fn floors<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (Origin, &'a FloorDef)> {
        self.floors.iter().zip(content.floors.iter()).filter_map(|(origin, floor)| Some(((*origin)?, floor)))
    }
}

impl Loader<'_> {
    pub(super) fn verify(&mut self, content: &Content, written: &Written) {
        let Written {
            terrain,
            lights,
            items,
            tools,
            talents,
            monsters,
            thieves,
            jobs,
            twists,
            clues,
            campaigns,
            ..
        } = written;
        let mut uses: Vec<(Origin, Vec<Reference>)> = Vec::new();
        uses.extend(terrain.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(items.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(tools.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(talents.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(monsters.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(thieves.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(jobs.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(twists.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(clues.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(campaigns.iter().map(|(origin, def)| (origin, def.references().collect())));
        uses.extend(written.rules.map(|origin| (origin, content.rules.references().collect())));
        uses.extend(campaigns.iter().filter_map(|(origin, campaign)| {
            Some((origin, content.own_rules.get(&campaign.id)?.0.references().collect()))
        }));
        for (origin, references) in uses {
            self.require(content, origin, references.into_iter());
        }
        for (origin, room) in written.rooms.iter() {
            self.require(content, origin, room.references());
            if self.is_whole() {
                room.check(content, origin.span, self.reader(origin));
            }
        }
        for (origin, floor) in written.floors(content) {
            self.require(content, origin, floor.references().into_iter());
            floor.check(content, origin.span, self.reader(origin));
            if self.scrutiny == Scrutiny::Review {
                floor.review(origin.span, self.reader(origin));
            }
        }
        let placeable = (terrain.iter().map(|(origin, def)| (origin, "terrain", &def.id, def.glyph)))
            .chain(lights.iter().map(|(origin, def)| (origin, "light", &def.id, def.glyph)))
            .chain(items.iter().map(|(origin, def)| (origin, "item", &def.id, def.glyph)))
            .chain(tools.iter().map(|(origin, def)| (origin, "tool", &def.id, def.glyph)))
            .chain(monsters.iter().map(|(origin, def)| (origin, "monster", &def.id, def.glyph)));
        self.refuse_clashes(placeable.collect());
    }

    /// Reports the places, monsters and counters that triggers name and no floor can have.
    pub(super) fn review_scripts(&mut self, content: &Content, written: &Written) {
        let mut scripts =
            Vec::from_iter(written.floors(content).map(|(origin, floor)| (origin, floor.script())));
        scripts.extend(written.jobs.iter().map(|(origin, def)| (origin, def.script())));
        scripts.extend(written.twists.iter().map(|(origin, def)| (origin, def.triggers.clone())));
        scripts.extend(written.contracts.iter().map(|(origin, def)| (origin, def.script())));
        scripts.extend(written.clues.iter().map(|(origin, def)| (origin, def.script())));
        scripts.extend(written.feats.iter().map(|(origin, def)| (origin, def.script())));
        scripts.extend(written.campaigns.iter().map(|(origin, def)| (origin, def.mentions())));

        let mut known = Known::on_generated_floors(content);
        known.learn(content.triggers());
        known.monsters.insert(Id::new(builtin::GOAL));
        for map in content.maps.values() {
            known.places.extend(map.script.places.keys().cloned());
            known.monsters.extend(map.monsters.iter().filter_map(|monster| monster.name.clone()));
        }
        for (origin, triggers) in scripts {
            self.review_names(content, &known, origin, &triggers);
        }
        for (origin, room) in written.rooms.iter().filter(|(_, room)| !room.triggers.is_empty()) {
            self.review_names(content, &room.known(&known), origin, &room.triggers);
        }
    }

    fn review_names(&mut self, content: &Content, known: &Known, origin: Origin, triggers: &[Trigger]) {
        let reader = self.reader(origin);
        for (id, message, advice) in
            triggers.iter().flat_map(|trigger| known.mistakes(trigger, content)).take(20)
        {
            let span = reader
                .outline()
                .find_string(origin.span, &["id", "about"], &|written| Id::new(written) == id);
            reader.error(span.unwrap_or(origin.span), message).help(advice);
        }
    }

    /// Reports each name that the value at `origin` uses and nothing defines.
    fn require<'r>(
        &mut self,
        content: &Content,
        origin: Origin,
        references: impl Iterator<Item = Reference<'r>>,
    ) {
        for (sort, id) in references {
            let reader = &mut self.readers[origin.file];
            if content.defines(sort, id)
                || self.lost_file
                || reader.has_enough()
                || !self.broken.insert(id.clone())
            {
                continue;
            }
            let is_it = |written: &str| Id::new(written) == *id;
            let span =
                reader.outline().find_string(origin.span, &["id", "about"], &is_it).unwrap_or(origin.span);
            reader.error(span, format!("no {sort} is called \"{id}\"")).help(content.advice_on(id, &[sort]));
        }
    }

    /// A map's legend and rows must mean one thing. The later of two definitions takes the blame.
    fn refuse_clashes(&mut self, mut placeable: Vec<(Origin, &str, &Id, Option<Glyph>)>) {
        placeable.sort();
        let (mut sorts, mut owners) = (BTreeMap::new(), BTreeMap::new());
        for (origin, sort, id, glyph) in placeable {
            let reader = self.reader(origin);
            let outline = reader.outline();
            if let Some(other) = sorts.insert(id, sort) {
                reader
                    .error(
                        outline.site(origin.span, "id"),
                        format!("the {other} \"{id}\" already has this name"),
                    )
                    .help("a map's legend could not tell them apart");
            }
            let Some(glyph) = glyph.map(Glyph::get) else { continue };
            let taken = match (glyph, owners.insert(glyph, id)) {
                ('@', _) => "'@' is the start".to_owned(),
                ('"' | '\\', _) => format!("{glyph} cannot be written in a map's rows"),
                (_, Some(owner)) => format!("'{glyph}' already stands for \"{owner}\""),
                _ => continue,
            };
            reader
                .error(outline.site(origin.span, "glyph"), taken)
                .help("choose another, or leave `glyph` out and name this in each map's legend");
        }
    }
}
