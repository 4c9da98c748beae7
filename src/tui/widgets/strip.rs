//! A row of short items, which leaves out the least important when they do not all fit.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

const GAP: &str = "  ";

/// The last are the first to be left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Always shown, though it may be cut short.
    Vital,
    Useful,
    Extra,
    Spare,
}

struct Item {
    rank: Rank,
    is_on_the_right: bool,
    line: Line<'static>,
}

#[derive(Default)]
pub struct Strip {
    items: Vec<Item>,
    /// The style in which it says how many were left out, if it does.
    more: Option<Style>,
}

impl Strip {
    /// One that counts what it leaves out, but for the spare.
    pub fn counting(style: Style) -> Self {
        Self { items: Vec::new(), more: Some(style) }
    }

    pub fn left(&mut self, rank: Rank, spans: impl IntoIterator<Item = Span<'static>>) {
        self.items.push(Item { rank, is_on_the_right: false, line: Line::from_iter(spans) });
    }

    pub fn right(&mut self, rank: Rank, spans: impl IntoIterator<Item = Span<'static>>) {
        self.items.push(Item { rank, is_on_the_right: true, line: Line::from_iter(spans) });
    }

    pub fn draw(self, frame: &mut Frame, area: Rect) {
        let needed = |item: &Item| item.line.width() + GAP.len();
        let is_counted = |item: &Item| item.rank != Rank::Spare;
        let mut room = usize::from(area.width) + GAP.len();
        if self.more.is_some()
            && self.items.iter().filter(|it| is_counted(it)).map(needed).sum::<usize>() > room
        {
            room = room.saturating_sub("  +9 more".len());
        }
        let (mut items, mut left_out) = (Vec::from_iter(self.items.into_iter().enumerate()), 0);
        items.sort_by_key(|(_, item)| item.rank);
        items.retain(|(_, item)| {
            let is_kept = needed(item) <= room || item.rank == Rank::Vital;
            room = room.saturating_sub(if is_kept { needed(item) } else { 0 });
            left_out += usize::from(!is_kept && is_counted(item));
            is_kept
        });
        if let Some(style) = self.more.filter(|_| left_out > 0) {
            let line = Span::styled(format!("+{left_out} more"), style).into();
            items.push((usize::MAX, Item { rank: Rank::Vital, is_on_the_right: false, line }));
        }
        items.sort_by_key(|&(index, _)| index);
        let (right, left): (Vec<_>, Vec<_>) =
            items.into_iter().map(|(_, it)| it).partition(|it| it.is_on_the_right);
        let joined = |items: Vec<Item>| {
            Line::from_iter(
                items.into_iter().flat_map(|item| [Span::raw(GAP)].into_iter().chain(item.line)).skip(1),
            )
        };
        let (left, right) = (joined(left), joined(right));
        // When even the vital ones are too long, each side keeps its beginning, and the left at least a third.
        let (whole, gap) = (usize::from(area.width), if right.width() > 0 { GAP.len() } else { 0 });
        let right_width = right.width().min(whole.saturating_sub(left.width().min(whole / 3) + gap));
        let left_width = whole.saturating_sub(right_width + gap);
        let sides = [(left, area.x, left_width), (right, area.right() - right_width as u16, right_width)];
        for (line, x, width) in sides {
            let (place, is_cut) = (Rect { x, width: width as u16, ..area }, line.width() > width);
            frame.render_widget(line, place);
            if let Some(last) = place.positions().last().filter(|_| is_cut) {
                frame.buffer_mut()[last].set_char('…');
            }
        }
    }
}
