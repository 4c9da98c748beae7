//! Who might spoil a step that the imagined night calls safe, and from where.

use crate::content::{Kind, MonsterDef, Perk, SIGHT_RADIUS};
use crate::fov::symmetric_line;
use crate::game::action::Action;
use crate::game::check::Check;
use crate::game::light;
use crate::game::mind::SEARCH_RADIUS;
use crate::game::run::RunKind;
use crate::game::senses::{Risk, Stance};
use crate::game::view::PlayerView;
use crate::game::world::{Mind, Monster, Tag, World};
use crate::grid::{Area, Dir, Pos, line};

/// How far a stranger is taken to see in the dark and in the light, which is as far as most do.
const USUAL_SIGHT: [i32; 2] = [2, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// One whose round he does not know could be there by then.
    Roamer { kind: Kind<MonsterDef>, from: Pos },
    /// A searcher may look in ground that he does not know.
    Searcher { kind: Kind<MonsterDef>, from: Pos },
    /// The step is noticed, but only by somebody whose place by then is a guess.
    Guess,
    /// A [`stranger`].
    Stranger { from: Pos, is_walking: bool },
    /// The action may let in light, or a look, from where he cannot see.
    Light,
}

/// One whose round is unknown. It is feared only on the ground that it has been seen to walk or is making for.
#[derive(Debug)]
struct Roamer {
    tag: Tag,
    /// Each with the fewest turns in which it could be there, soonest first.
    cells: Vec<(i32, Pos)>,
}

#[derive(Debug)]
pub(super) struct Roamers(Vec<Roamer>);

impl Roamers {
    pub fn known_to(view: &PlayerView) -> Self {
        let known = (0..).map(Tag).zip(&view.memory.acquaintances);
        let roamers = known.filter_map(|(tag, known)| {
            let image =
                known.image.as_ref().filter(|it| !it.on_schedule && it.monster.stance().is_conscious())?;
            let (start, slack) = (image.monster.next.pos, view.tally.turns - image.traced);
            let ground = known.patrol.iter().copied().chain(line(start, image.monster.beat.post.pos));
            // Its next step is known, so it can surprise him only from the turn after.
            let mut cells: Vec<_> = ground.map(|pos| (start.steps_to(pos).max(1) + 1 - slack, pos)).collect();
            cells.sort_unstable();
            Some(Roamer { tag, cells })
        });
        Self(roamers.collect())
    }

    /// `world` is the floor after an action that has this many before it, and comes to this `risk`.
    pub fn doubt(
        &self,
        known: &PlayerView,
        world: &World,
        (action, risk): (Action, Risk),
        index: usize,
    ) -> Option<Doubt> {
        if knows_all(known) {
            return None;
        }
        let pos = world.thief.pos;
        // The first step is known better than it can be imagined.
        if index == 0 {
            let forecast = known.forecast(action)?;
            let heard = forecast.by_ear.then(|| stranger(known, world, None)).flatten();
            return heard
                .map(|from| Doubt::Stranger { from, is_walking: known.footsteps.contains(&from) })
                .or((forecast.worst() > risk).then_some(Doubt::Light));
        }
        let is_a_guess = |monster: &Monster| {
            let image = monster.tag.and_then(|tag| known.memory.known_monster(tag)?.image.as_ref());
            // One in view who is going to look at something is bound to get there.
            let is_bound = |it: &Monster| {
                matches!(it.mind, Mind::Suspicious { at, .. } if index as i32 <= it.pose.pos.steps_to(at))
                    && known.in_view(it.pose.pos)
            };
            image.is_some_and(|it| {
                !it.on_schedule && !it.monster.stance().is_after_the_thief() && !is_bound(&it.monster)
            })
        };
        if risk > Risk::Safe && world.crowd.all().iter().filter(|it| it.contact).all(is_a_guess) {
            return Some(Doubt::Guess);
        }
        let searcher = world.crowd.all().iter().find(|monster| {
            monster.pose.pos.is_within(pos, SIGHT_RADIUS / 2) && searches_the_unknown(known, world, monster)
        });
        if let Some(searcher) = searcher {
            return Some(Doubt::Searcher { kind: searcher.kind, from: searcher.pose.pos });
        }
        self.0.first()?;
        let exposure =
            Check::new(world, &[]).exposure(pos, world.thief.moved, light::shines_on(world, pos))?;
        self.0.iter().find_map(|roamer| {
            // One that has been drawn off or felled is not on its round.
            let monster = world.crowd.all().iter().find(|it| it.tag == Some(roamer.tag))?;
            (monster.stance() == Stance::Calm).then_some(())?;
            let range = known.worst_range(&known.memory.acquaintances[roamer.tag.0], &exposure);
            let mut in_time = roamer.cells.iter().take_while(|&&(turns, _)| turns <= index as i32 + 1);
            let sees =
                |from: Pos| from.is_within(pos, range) && known.has_line(world.stage.opacity(), from, pos);
            in_time
                .find(|&&(_, from)| sees(from))
                .map(|&(_, from)| Doubt::Roamer { kind: monster.kind, from })
        })
    }
}

fn is_unknown(known: &PlayerView, at: Pos) -> bool {
    known.memory.cells.get(at).is_some_and(Option::is_none)
}

fn searches_the_unknown(known: &PlayerView, world: &World, monster: &Monster) -> bool {
    let Mind::Searching { around, .. } = monster.mind else { return false };
    let mut unknown = Area::around(around, SEARCH_RADIUS).positions().filter(|&at| is_unknown(known, at));
    unknown.any(|at| symmetric_line(world.stage.opacity(), around, at))
}

/// Where he hears somebody who is not in the plan, and who may well see the step that leads to `world`. A single
/// move is marked for any sound that could matter, which in a plan would cry wolf. A sound that is `braved` is left out.
pub(super) fn stranger(known: &PlayerView, world: &World, braved: Option<Pos>) -> Option<Pos> {
    let pos = world.thief.pos;
    let exposure = Check::new(world, &[]).exposure(pos, world.thief.moved, light::shines_on(world, pos))?;
    // Of the far side of a curtain, he knows neither the light nor the walls.
    let is_in_a_curtain = world.stage.opacity().is_opaque(pos);
    let range = USUAL_SIGHT[usize::from(exposure.lit || is_in_a_curtain)] + exposure.figure.conspicuousness;
    let sees = |from: Pos| {
        from.is_within(pos, range) && (is_in_a_curtain || known.has_line(world.stage.opacity(), from, pos))
    };
    // A walker faces the way that he goes.
    let may_hold = |at: Pos| world.stage.has_room(at) || is_unknown(known, at);
    let comes_on = |at: Pos| {
        let ahead = Dir::toward(at, pos).into_iter().flat_map(|dir| [7, 0, 1].map(|by| dir.turned(by)));
        ahead.map(|dir| at.step(dir)).any(|to| may_hold(to) && sees(to))
    };
    let is_in_the_plan = |at: Pos| known.expected.iter().any(|it| it.pose.pos == at);
    let strangers = known.heard().filter(|&at| !exposure.hidden && !is_in_the_plan(at) && Some(at) != braved);
    strangers
        .filter(|&at| sees(at) || (known.footsteps.contains(&at) && comes_on(at)))
        .min_by_key(|at| at.distance_squared(pos))
}

/// On a lone map, nothing is left to doubt for one who sees all.
pub(super) fn knows_all(view: &PlayerView) -> bool {
    view.run.kind == RunKind::LoneMap && view.thief.has(&view.content, Perk::SeesAll)
}
