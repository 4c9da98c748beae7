//! Reading what people write, and saying exactly where it is wrong.

mod diagnostics;
mod explain;
mod outline;
mod reader;
mod scope;
mod source;
mod spelling;
mod strays;
mod typed;
mod watch;

pub use diagnostics::{Choices, Diagnostic, Diagnostics, Location, Severity, printable};
pub use explain::{Probe, probe};
pub use outline::{Entry, Outline, Span};
pub use reader::Reader;
pub use scope::{Owners, Scope, qualified};
pub use source::{FILE_LIMIT, Source, parse_ron, read_bytes, write_atomically};
pub use spelling::{Guess, guess, nearest};
pub use typed::typed_path;
pub use watch::FileWatch;
