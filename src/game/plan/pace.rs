//! The pauses that make a way clear, where no one wait at its start does.

use super::step::Order;
use crate::game::world::World;

/// The same orders with the fewest waits among them, up to `most`, so that no step goes wrong.
pub(super) fn with_pauses(start: &World, orders: &[Order], most: usize) -> Option<Vec<Order>> {
    let then = |(world, so_far): &(World, Vec<Order>), order: Order| {
        let mut world = world.clone();
        order.play(&mut world).ok().filter(|step| !step.goes_wrong())?;
        Some((world, [&so_far[..], &[Order { starts_leg: so_far.is_empty(), ..order }]].concat()))
    };
    // For each number of orders carried out: how he can stand after those, and the waits so far.
    let mut reached = vec![None; orders.len() + 1];
    reached[0] = Some((start.clone(), Vec::new()));
    for waits in 0..=most {
        for done in 0..reached.len() {
            let stepped = done.checked_sub(1).and_then(|last| then(reached[last].as_ref()?, orders[last]));
            let before = reached[done].take();
            reached[done] =
                stepped.or_else(|| if waits == 0 { before } else { then(&before?, Order::wait(false)) });
        }
        if let Some((_, paced)) = reached[orders.len()].take() {
            return Some(paced);
        }
    }
    None
}
