//! The way to somebody's back, which moves as he does.

use super::sneak;
use super::step::Order;
use crate::content::{Access, Perk, movement};
use crate::game::action::{Action, ResolvedAction};
use crate::game::search::Until;
use crate::game::world::{Monster, MonsterId, World};
use crate::grid::{Dir, Flood, Pos};

/// He follows somebody for no more turns than this.
const LONGEST_STALK: usize = 30;

/// The orders that close in on a monster, keeping out of sight where they can, and then rob or strike it.
pub(super) fn stalk(world: &World, prey: MonsterId) -> Option<Vec<Order>> {
    close_in(world.clone(), prey, Vec::new()).or_else(|| {
        // Closing in cannot find a way that first leads away from him. One who sees all can search for that.
        world.thief.has(world.content(), Perk::SeesAll).then_some(())?;
        let (orders, _) = sneak::walk(world, Until::On(behind(&world.crowd[prey]).to_vec()), 0)?;
        let mut world = world.clone();
        orders.iter().try_for_each(|order| order.play(&mut world).map(drop)).ok()?;
        close_in(world, prey, orders)
    })
}

fn behind(monster: &Monster) -> [Pos; 3] {
    [4, 3, 5].map(|turn| monster.next.pos.step(monster.next.facing.turned(turn)))
}

fn close_in(mut world: World, prey: MonsterId, mut orders: Vec<Order>) -> Option<Vec<Order>> {
    while orders.len() < LONGEST_STALK {
        let order = |action, is_move| Order { action, is_move, starts_leg: orders.is_empty() };
        let (here, monster) = (world.thief.pos, &world.crowd[prey]);
        let pounce = Dir::toward(here, monster.pose.pos).map(Action::Step).filter(|&action| {
            matches!(world.resolver().resolve(action), Ok(ResolvedAction::Rob(at) | ResolvedAction::KnockOut(at)) if at == monster.pose.pos)
        });
        if let Some(pounce) = pounce {
            orders.push(order(pounce, false));
            return Some(orders);
        }

        let abilities = world.thief.abilities(world.content());
        let access = |pos| {
            world
                .stage
                .access(&abilities, pos)
                .unwrap_or(Access::Obstacle)
                .blocked_if(pos == monster.next.pos)
        };
        let mut distances = Flood::new(world.stage.size());
        for pos in behind(monster).into_iter().filter(|&pos| access(pos).can_enter()) {
            distances.reach(pos, 0);
        }
        distances.spread(LONGEST_STALK as i32, |from| {
            Dir::ALL.into_iter().filter_map(move |dir| movement::step(access, from, dir))
        });

        let moves = [order(Action::Wait, false)]
            .into_iter()
            .chain(Dir::ALL.map(|dir| order(Action::Step(dir), true)));
        let tried = moves.filter_map(|order| {
            let mut after = world.clone();
            let step = order.play(&mut after).ok().filter(|step| !step.is_last)?;
            Some(((step.risk, step.noise, distances.steps(step.to)?), order, after))
        });
        let (_, order, after) = tried.min_by_key(|(cost, ..)| *cost)?;
        orders.push(order);
        world = after;
    }
    None
}
