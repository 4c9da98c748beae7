use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

/// Breaks a line between words so that each part fits, keeping its styles. Only a word too long for a whole
/// row is cut.
pub fn wrap(line: &Line, width: u16) -> Vec<Line<'static>> {
    let styled = line.spans.iter().flat_map(|span| span.content.chars().map(|c| (c, span.style)));
    let letters: Vec<(char, Style)> = styled.collect();
    let mut rest = letters.as_slice();
    let mut rows = Vec::new();
    loop {
        let mut used = 0;
        let fitting = rest.iter().take_while(|(c, _)| {
            used += c.width().unwrap_or(0);
            used <= usize::from(width)
        });
        let fitting = fitting.count().max(1).min(rest.len());
        let end = match rest.get(..=fitting) {
            Some(overfull) => {
                overfull.iter().rposition(|(c, _)| *c == ' ').filter(|&gap| gap > 0).unwrap_or(fitting)
            }
            None => fitting,
        };
        let runs = rest[..end].chunk_by(|a, b| a.1 == b.1);
        let spans = runs.map(|run| Span::styled(run.iter().map(|(c, _)| c).collect::<String>(), run[0].1));
        rows.push(Line { spans: spans.collect(), style: line.style, alignment: line.alignment });
        let gap = rest[end..].iter().take_while(|(c, _)| *c == ' ').count();
        rest = &rest[end + gap..];
        if rest.is_empty() {
            return rows;
        }
    }
}
