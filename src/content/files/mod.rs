//! Reading what people write, and saying exactly where it is wrong.

mod diagnostics;
mod explain;
mod outline;
mod reader;
mod source;
mod spelling;
mod strays;
mod watch;

pub use diagnostics::{Diagnostic, Diagnostics, Location, Severity, printable};
pub use outline::{Entry, Outline, Span};
pub use reader::Reader;
pub use source::{FILE_LIMIT, Source, parse_ron, read_bytes, write_atomically};
pub use spelling::{Guess, guess, nearest};
pub use watch::FileWatch;
