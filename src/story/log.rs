use std::collections::VecDeque;

/// How much a line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Speech,
    Loot,
    Good,
    Warning,
    Danger,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub text: String,
    pub tone: Tone,
    /// How many times it happened in a row.
    pub times: u32,
    /// It came of the last action.
    pub is_fresh: bool,
}

/// The latest things that happened, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log(VecDeque<LogLine>, Option<LogLine>);

impl Log {
    const LONGEST: usize = 200;
    /// A line is folded into its twin this far back, so that two things that take turns do not fill the log.
    const FOLDS_WITHIN: usize = 2;

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.0.iter()
    }

    /// The same, and then any passing remark.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = &LogLine> {
        self.0.iter().chain(&self.1)
    }

    /// Says something that is not worth keeping, such as why travel stopped, until the next action.
    pub fn add_passing(&mut self, tone: Tone, text: impl Into<String>) {
        self.1 = Some(LogLine { text: text.into(), tone, times: 1, is_fresh: true });
    }

    /// Answers a key that took no turn. The same answer again is counted, so that the key is seen to have been heard.
    pub fn remark(&mut self, text: impl Into<String>) {
        let text = text.into();
        let before = self.1.take().filter(|last| last.text == text).map_or(0, |last| last.times);
        self.age();
        self.1 = Some(LogLine { text, tone: Tone::Plain, times: before.saturating_add(1), is_fresh: true });
    }

    /// Makes everything so far old news.
    pub fn age(&mut self) {
        self.1 = None;
        self.0.iter_mut().rev().take_while(|line| line.is_fresh).for_each(|line| line.is_fresh = false);
    }

    pub fn add(&mut self, tone: Tone, text: impl Into<String>) {
        let text = text.into();
        let twin = (0..self.0.len()).rev().take(Self::FOLDS_WITHIN).find(|&index| self.0[index].text == text);
        let before = twin.and_then(|index| self.0.remove(index)).map_or(0, |twin| twin.times);
        self.0.push_back(LogLine { text, tone, times: before.saturating_add(1), is_fresh: true });
        if self.0.len() > Self::LONGEST {
            self.0.pop_front();
        }
    }
}

impl FromIterator<LogLine> for Log {
    fn from_iter<I: IntoIterator<Item = LogLine>>(lines: I) -> Self {
        Self(lines.into_iter().collect(), None)
    }
}
