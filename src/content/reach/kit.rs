use crate::content::{Aim, Blueprint, Content, Effect, ItemDef, Kind, Perk, Pickup, TalentDef, ToolDef};

/// All that a thief has which bears on where he can go.
#[derive(Clone, Debug, Default)]
pub struct Kit {
    /// With those of his load.
    pub perks: Vec<Perk>,
    pub items: Vec<Kind<ItemDef>>,
    /// Each with its charges.
    pub tools: Vec<(Kind<ToolDef>, i32)>,
    pub has_pulled_lever: bool,
}

impl Kit {
    /// What the thief has as he sets foot on a lone map.
    pub fn of(blueprint: &Blueprint, content: &Content) -> Self {
        let calling = blueprint.thief.map(|thief| &content.thieves[thief]);
        let mut kit = Self { perks: blueprint.perks.clone(), ..Self::default() };
        let usual = calling.and_then(|def| def.kit.as_ref()).unwrap_or(&content.rules.kit);
        let usual = || usual.iter().filter_map(|id| content.tools.find(id)).collect();
        for tool in blueprint.kit.clone().unwrap_or_else(usual) {
            kit.tools
                .push((tool, if blueprint.puzzle.is_some() { 1 } else { content.tools[tool].charges.get() }));
        }
        let innate = calling.iter().flat_map(|def| &def.talents).filter_map(|id| content.talents.find(id));
        for talent in innate.chain(blueprint.talents.iter().copied()) {
            kit.learn(talent, content);
        }
        kit
    }

    /// An item's burden is left out, since he need not pick it up until he is on his way home.
    pub(super) fn add(&mut self, pickup: Pickup, content: &Content) {
        match pickup {
            Pickup::Tool(tool) => self.tools.push((tool, content.tools[tool].charges.get())),
            Pickup::Item(item) if self.items.contains(&item) => {}
            Pickup::Item(item) => {
                self.items.push(item);
                self.perks.extend(content.items[item].perks.iter().filter(|&&perk| perk != Perk::NoDash));
                if let Some(talent) =
                    content.items[item].grants.as_ref().and_then(|id| content.talents.find(id))
                {
                    self.learn(talent, content);
                }
            }
        }
    }

    pub(super) fn learn(&mut self, talent: Kind<TalentDef>, content: &Content) {
        self.perks.extend(&content.talents[talent].perks);
        for tool in content.talents[talent].tools.iter().filter_map(|id| content.pickup(id)) {
            self.add(tool, content);
        }
    }

    /// How many times he can have an effect, and from how far off.
    pub fn uses(&self, effect: &Effect, content: &Content) -> (i32, i32) {
        let tools = self.tools.iter().map(|&(tool, charges)| (&content.tools[tool], charges));
        let fitting = tools.filter(|(tool, charges)| *charges > 0 && tool.effects.contains(effect));
        fitting.fold((0, 0), |(all, furthest), (tool, charges)| {
            let range = match tool.aim {
                Aim::Here => 0,
                Aim::Beside => 1,
                Aim::Thrown(range) => range.get(),
            };
            (all.saturating_add(if tool.breath { ENDLESS } else { charges }), furthest.max(range))
        })
    }
}

/// The charges counted for a tool that costs only breath.
const ENDLESS: i32 = 99;
