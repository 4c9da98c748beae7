//! What is drawn in place of a sign that the terminal lacks.

/// The signs beyond ASCII that the Linux console's own font has, but for letters.
const CONSOLE: &str = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂¢£¥¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀\
                       αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■";

pub(super) fn is_on_console(symbol: char) -> bool {
    symbol.is_ascii() || CONSOLE.contains(symbol)
}

/// Letters are left alone, since a console is given a font for its user's language.
pub(super) fn on_console(symbol: char) -> char {
    match symbol {
        _ if is_on_console(symbol) || symbol.is_alphabetic() => symbol,
        '╭' => '┌',
        '╮' => '┐',
        '╯' => '┘',
        '╰' => '└',
        '▶' | '▸' => '►',
        '◀' | '◂' => '◄',
        '●' => '•',
        '✓' => '√',
        _ => in_ascii(symbol),
    }
}

/// The ASCII character that best stands in for another.
pub(super) fn in_ascii(symbol: char) -> char {
    match symbol {
        '─' | '━' | '═' | '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '▏' | '▕' | '▌' | '▐' => '|',
        '╱' | '↗' | '↙' => '/',
        '╲' | '↖' | '↘' => '\\',
        '─'..='╿' => '+',
        '░' => ':',
        '¿' => ';',
        'Ω' => '0',
        '†' => '{',
        '▀'..='▟' | '■' => '#',
        '·' | '∙' | '…' | '\u{2801}'..='\u{28ff}' => '.',
        '\u{2800}' | '\u{a0}' => ' ',
        '•' | '●' | '◆' | '♥' | '★' | '☼' => '*',
        '○' | '◇' | '°' => 'o',
        '♦' => '&',
        '♪' | '♫' => '~',
        '»' => '}',
        '×' | '✗' => 'x',
        '✓' | '√' => '+',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '←' | '◄' | '◀' | '◂' | '‹' | '≤' => '<',
        '→' | '►' | '▶' | '▸' | '›' | '≥' => '>',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        'µ' | 'μ' => 'u',
        _ => '?',
    }
}
