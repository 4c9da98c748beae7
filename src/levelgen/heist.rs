//! A floor's job and strongrooms. They are drawn before its ground, so that later floors can cheaply avoid them.

use super::Order;
use super::dice::Dice;
use crate::content::{Content, Id, JobDef, Purpose, RoomDef, Thing};

/// A strongroom, and what lies at its heart.
pub type Keeping<'a> = (&'a RoomDef, Thing);

pub struct Heist<'a> {
    pub job: Option<(&'a JobDef, Keeping<'a>)>,
    pub prizes: Vec<Keeping<'a>>,
}

impl<'a> Heist<'a> {
    pub fn draw(content: &'a Content, order: &Order) -> Self {
        let dice = &mut Dice::new(order.seed.stream(Purpose::Job, order.depth, 0));
        let job = dice.one_of(&order.floor.jobs).and_then(|id| content.jobs.find(id));
        let mut taken = Vec::new();
        let mut keep = |tags: &[Id], target: Thing| {
            let room = choose(content, tags, &order.rooms_met, &taken, dice)?;
            taken.push(room.id.clone());
            Some((room, target))
        };
        let job = job.map(|kind| &content.jobs[kind]).and_then(|job| {
            let tags = if job.rooms.is_empty() { &order.floor.strongrooms } else { &job.rooms };
            Some((job, keep(tags, Thing::named(&job.target, content)?)?))
        });
        let prizes = order.prizes.iter().filter_map(|&it| keep(&order.floor.strongrooms, Thing::Pickup(it)));
        Self { job, prizes: prizes.collect() }
    }

    pub fn rooms(&self) -> impl Iterator<Item = &'a RoomDef> {
        self.job.iter().map(|(_, keeping)| keeping).chain(&self.prizes).map(|&(room, _)| room)
    }
}

/// A strongroom with one of these tags that is not `taken`, from among those that have been `met` least.
fn choose<'a>(
    content: &'a Content,
    tags: &[Id],
    met: &[Id],
    taken: &[Id],
    dice: &mut Dice,
) -> Option<&'a RoomDef> {
    let fits = |room: &&RoomDef| {
        room.is_strongroom()
            && room.weight.get() > 0
            && room.names().any(|name| tags.contains(name))
            && !taken.contains(&room.id)
    };
    let mut rooms: Vec<_> = content.rooms.iter().map(|(_, room)| room).filter(fits).collect();
    let times_met = |room: &RoomDef| met.iter().filter(|&id| *id == room.id).count();
    let least = rooms.iter().map(|room| times_met(room)).min()?;
    rooms.retain(|room| times_met(room) == least);
    dice.weighted(&rooms, |room| room.weight.get() as u64).copied()
}
