//! Actions as the thief judges them, from what he remembers and sees.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::PlayerView;
use crate::content::{Effect, Pickup};
use crate::fov::{Field, Opacity};
use crate::game::knowledge::{Knowledge, Presence};
use crate::game::light::{Holder, Source};
use crate::game::sound::{self, Noise};
use crate::game::tools::splash;
use crate::game::world::{Briefing, Stage};
use crate::game::{Action, Refusal, ResolvedAction, Thief};
use crate::grid::Pos;

/// What a tool would touch, as far as the thief can tell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    pub struck: Vec<Pos>,
    pub sound: Vec<Pos>,
    pub light: Vec<Pos>,
}

impl PlayerView {
    /// What an action on the floor would come to, or why it would be refused.
    pub fn resolve(&self, action: Action) -> Result<ResolvedAction, Refusal> {
        <dyn Knowledge>::resolve(self, action)
    }

    /// Whether he can see that a cell is free to stand in.
    pub fn is_free(&self, pos: Pos) -> bool {
        <dyn Knowledge>::is_free(self, pos)
    }

    pub fn preview(&self, slot: usize, target: Pos) -> Result<Preview, Refusal> {
        let content = &*self.content;
        let mut preview = Preview::default();
        for effect in &<dyn Knowledge>::aim(self, slot, target)?.effects {
            preview.struck.extend(splash(self.opacity(), effect, target).iter());
            match effect {
                Effect::Noise(loudness) | Effect::Lure { loudness, .. } => {
                    let resistance =
                        |pos| self.memory.ground(content, pos).map_or(Some(1), sound::resistance);
                    let noise = Noise { at: target, loudness: loudness.get() };
                    sound::flood(self.memory.size(), &[noise], 0, resistance, |pos, _| {
                        preview.sound.push(pos);
                        ControlFlow::Continue(())
                    });
                }
                Effect::Shine { light, .. } => {
                    let mut field = Field::default();
                    if let Some(kind) = content.lights.find(light) {
                        let source = Source { at: target, kind, holder: Holder::Nobody };
                        source.cast(&mut field, content, self.opacity(), self.vision.algorithm);
                    }
                    preview.light.extend(field.iter());
                }
                _ => {}
            }
        }
        Ok(preview)
    }
}

impl Knowledge for PlayerView {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn opacity(&self) -> &Opacity {
        &self.opacity
    }

    fn items(&self) -> &BTreeMap<Pos, Vec<Pickup>> {
        &self.memory.items
    }

    fn thief(&self) -> &Thief {
        &self.thief
    }

    fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    fn turn(&self) -> i32 {
        self.tally.turns
    }

    fn sees(&self, pos: Pos) -> bool {
        self.in_view(pos)
    }

    fn is_lit(&self, pos: Pos) -> bool {
        self.cell(pos).lit
    }

    fn find(&self, near: &dyn Fn(Pos) -> bool, wanted: &dyn Fn(&Presence) -> bool) -> Option<Presence<'_>> {
        let monsters = self.monsters.iter().filter(|monster| near(monster.pose.pos));
        let mut presences = monsters.map(|monster| Presence {
            pose: monster.pose,
            next: monster.next,
            demeanour: monster.demeanour,
            holds: &monster.holds,
            has_light: monster.light.is_some(),
            marked: monster.marked,
        });
        presences.find(wanted)
    }
}
