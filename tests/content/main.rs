//! What modders touch: maps, content files, the checker and the editor.

mod maps;
mod reach;
