//! Files that lie where the game does not read them, and where each belongs.

use std::path::Path;

use crate::content::files::Outline;
use crate::content::layer::{MANIFEST, top_folders};
use crate::content::{
    CONTENT_FOLDERS, Content, Diagnostic, Diagnostics, Id, Layer, Severity, Sort, Source, is_ron,
};

/// Fields that give away what a list defines, when its file is not in a folder that would say so.
const TELLTALES: [(&str, &[&str]); 14] = [
    ("jobs", &["target"]),
    ("contracts", &["stake"]),
    ("clues", &["source"]),
    ("feats", &["given"]),
    ("thieves", &["kit", "talents"]),
    ("floors", &["layout", "palette", "name"]),
    ("rooms", &["rows"]),
    ("twists", &["floors", "campaigns", "watch"]),
    ("monsters", &["senses", "habits", "gait", "says", "holds"]),
    ("tools", &["effects", "aim", "charges"]),
    ("lights", &["radius", "flame"]),
    ("terrain", &["traits", "passage"]),
    ("items", &["worth", "missed", "glows"]),
    ("talents", &["perks"]),
];

/// Where a file belongs in a mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Maps,
    Scenes,
    /// One of the folders of definitions.
    Folder(&'static str),
    /// A lone file at the top, such as `rules.ron`.
    Top(&'static str),
}

impl Home {
    /// Judged by the file's text, and by the names of the folders that it lies in, the nearest first.
    pub fn of<'a>(source: &Source, mut folders: impl Iterator<Item = &'a str>) -> Self {
        let outline = Outline(&source.text);
        let opening =
            source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
        let opens = |word| opening.is_some_and(|line| line.starts_with(word));
        if !opens("[") {
            let has = |field| source.text.contains(field) && outline.field(source.whole(), field).is_some();
            return match () {
                () if opens("Rules") || has("difficulties") => Self::Top("rules.ron"),
                () if opens("Campaign") || has("stages") => Self::Folder("campaigns"),
                () if opens("Mod") => Self::Top(MANIFEST),
                () if opens("Scene") || folders.next() == Some("scenes") => Self::Scenes,
                () => Self::Maps,
            };
        }
        let elements = outline.list(source.whole()).unwrap_or_default();
        let fields: Vec<_> =
            elements.iter().take(20).flat_map(|&it| outline.children(it)).take(400).collect();
        let field = |name: &str| fields.iter().find(|field| &source.text[field.key.range()] == name);
        let by_model = || {
            let model: Id = ron::from_str(&source.text[field("like")?.value.range()]).ok()?;
            let sorts = [
                ("monsters", Sort::Monster),
                ("tools", Sort::Tool),
                ("lights", Sort::Light),
                ("terrain", Sort::Terrain),
                ("items", Sort::Item),
                ("talents", Sort::Talent),
                ("thieves", Sort::Thief),
            ];
            let shipped = Content::shipped();
            sorts.into_iter().find(|&(_, sort)| shipped.names(sort).contains(&model.as_str())).map(|it| it.0)
        };
        let by_fields = || {
            TELLTALES.iter().find(|(_, names)| names.iter().any(|name| field(name).is_some())).map(|it| it.0)
        };
        let by_folder = folders.find_map(meant_folder).filter(|&folder| folder != "campaigns");
        // A list that does not parse has the same mistake whatever it defines.
        Self::Folder(by_folder.or_else(by_fields).or_else(by_model).unwrap_or("items"))
    }

    /// The warning for a file of this name that lies anywhere else.
    pub fn warning(self, file: &str) -> Diagnostic {
        let what = match self {
            Self::Maps => "maps",
            Self::Scenes => "scenes",
            Self::Folder(_) | Self::Top(_) => "definitions",
        };
        let ending = if is_ron(Path::new(file)) { "" } else { "end in .ron, and " };
        let mut warning =
            Diagnostic::new(file, Severity::Warning, format!("the game does not read {what} from here"));
        warning.help(match self {
            Self::Maps => format!("it must {ending}lie in the mod's folder `maps`, at most 4 folders down"),
            Self::Scenes => format!("it must {ending}lie directly in the mod's folder `scenes`"),
            Self::Folder(folder) => format!("it must {ending}lie directly in the mod's folder `{folder}`"),
            Self::Top(name) => format!("it must be `{name}`, at the top of the mod"),
        });
        warning
    }
}

/// The folder of definitions that has this name, or one a slip away from it.
pub fn meant_folder(name: &str) -> Option<&'static str> {
    let slips = |folder: &str| strsim::damerau_levenshtein(folder, &name.to_lowercase());
    let nearest = top_folders().min_by_key(|folder| slips(folder))?;
    (slips(nearest) <= nearest.len() / 4 && CONTENT_FOLDERS.contains(&nearest)).then_some(nearest)
}

/// A warning for each file in a mod that looks meant for the game, and is not read.
pub fn unread(layer: &Layer) -> Diagnostics {
    let warn = |file: crate::content::DataFile| {
        let home = file.read().map_or(Home::Maps, |source| Home::of(&source, file.path.rsplit('/').skip(1)));
        home.warning(&file.name())
    };
    layer.unread().into_iter().map(warn).collect()
}
