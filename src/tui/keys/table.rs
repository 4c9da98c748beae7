//! The one table of commands. The keymap, help, hint bars and the settings screen all read it.

use serde::Deserialize;

use crate::content::files::nearest;
use crate::grid::Dir;

/// Each group is `Scope "heading" + [scopes whose commands also work there] { commands }`, and each command
/// is `Variant "name in settings and hints" [default keys] "what help says"`. The names are stored in
/// players' files, so they never change.
macro_rules! table {
    ($($scope:ident $heading:literal + [$($also:ident),*] {
        $($command:ident $name:literal [$($key:literal),*] $help:literal,)*
    })*) => {
        /// A group of commands, and the keys that are live while a screen of that scope is on top.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Scope { $($scope),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
        #[serde(try_from = "String")]
        pub enum Command { $($($command,)*)* }

        impl Scope {
            pub const ALL: &[Self] = &[$(Self::$scope),*];

            pub fn heading(self) -> &'static str {
                match self { $(Self::$scope => $heading),* }
            }

            /// This scope, then those that it includes.
            pub fn layers(self) -> &'static [Self] {
                match self { $(Self::$scope => &[Self::$scope, $(Self::$also),*]),* }
            }

            pub fn own_commands(self) -> &'static [Command] {
                match self { $(Self::$scope => &[$(Command::$command),*]),* }
            }
        }

        impl Command {
            pub const ALL: &[Self] = &[$($(Self::$command,)*)*];

            pub fn scope(self) -> Scope {
                match self { $($(Self::$command => Scope::$scope,)*)* }
            }

            pub fn name(self) -> &'static str {
                match self { $($(Self::$command => $name,)*)* }
            }

            pub fn help(self) -> &'static str {
                match self { $($(Self::$command => $help,)*)* }
            }

            pub(super) fn default_keys(self) -> &'static [&'static str] {
                match self { $($(Self::$command => &[$($key),*],)*)* }
            }
        }
    };
}

table! {
    Typing "Typing" + [] {}
    Anywhere "Anywhere" + [] {
        Accept "accept" ["Enter"] "Choose, or go ahead",
        Back "back" ["Esc"] "Back out, or open the menu",
        Help "help" ["?", "F1"] "Help",
    }
    Menu "Menus" + [Anywhere] {
        Up "up" ["Up", "k", "8"] "Up",
        Down "down" ["Down", "j", "2"] "Down",
        Left "left" ["Left", "h", "4"] "The value before",
        Right "right" ["Right", "l", "6"] "The value after",
        PageUp "page_up" ["PgUp"] "A page up",
        PageDown "page_down" ["PgDn", "Space"] "A page down",
        First "first" ["Home"] "To the top",
        Last "last" ["End"] "To the bottom",
    }
    Compass "Moving" + [Anywhere] {
        North "north" ["Up", "k", "8"] "North",
        South "south" ["Down", "j", "2"] "South",
        West "west" ["Left", "h", "4"] "West",
        East "east" ["Right", "l", "6"] "East",
        NorthWest "north_west" ["y", "7", "Home"] "North-west",
        NorthEast "north_east" ["u", "9", "PgUp"] "North-east",
        SouthWest "south_west" ["b", "1", "End"] "South-west",
        SouthEast "south_east" ["n", "3", "PgDn"] "South-east",
    }
    Far "Walking on until something changes, or moving the cursor far" + [] {
        FarNorth "far_north" ["K", "Shift-Up"] "Far north",
        FarSouth "far_south" ["J", "Shift-Down"] "Far south",
        FarWest "far_west" ["H", "Shift-Left"] "Far west",
        FarEast "far_east" ["L", "Shift-Right"] "Far east",
        FarNorthWest "far_north_west" ["Y", "Shift-Home"] "Far north-west",
        FarNorthEast "far_north_east" ["U", "Shift-PgUp"] "Far north-east",
        FarSouthWest "far_south_west" ["B", "Shift-End"] "Far south-west",
        FarSouthEast "far_south_east" ["N", "Shift-PgDn"] "Far south-east",
    }
    Play "Sneaking" + [Compass, Far, Vision, Anywhere] {
        Wait "wait" [".", "5", "Space"] "Wait a turn",
        WaitClear "wait_clear" ["w"] "Wait until those nearby have gone by, or a plan is clear",
        Dash "dash" ["d"] "Dash several cells, noisily",
        Peep "peep" ["p"] "Peep through a door or curtain",
        Close "close" ["c"] "Close a door",
        Rob "rob" ["r"] "Rob a guard from behind",
        KnockOut "knock_out" ["a"] "Knock out a guard from behind",
        Haul "haul" ["z"] "Push or drag a crate, a screen or a body",
        Plan "plan" ["P"] "Lay a plan: try moves ahead, then carry them out",
        Undo "undo" ["Backspace"] "Take back what one key laid in a plan, or a turn of a trial",
        UndoTurn "undo_turn" ["Delete"] "Cut a plan back to before it goes wrong, or else by one turn",
        PlanEarlier "plan_earlier" ["["] "Show the plan a turn earlier",
        PlanLater "plan_later" ["]"] "Show the plan a turn later",
        LegEarlier "leg_earlier" ["{"] "Show the plan a leg earlier",
        LegLater "leg_later" ["}"] "Show the plan a leg later",
        Idea "idea" ["I"] "In a puzzle: the next idea, and then the way to its place",
        Read "read" ["R"] "Read the briefing, your notes and the alert",
        Triggers "triggers" ["Z"] "In a trial of your own map: which triggers fired",
        Tools "tools" ["t"] "Use a tool",
        LastTool "last_tool" ["f"] "Use the last tool again",
        Look "look" ["x", "Tab"] "Look, and see one monster's cone alone",
        Why "why" ["e"] "Explain why you were seen",
        Explore "explore" ["o"] "Explore, as far as the ground is quiet",
        Travel "travel" ["g"] "Travel to a goal or to loot",
        ToGoal "to_goal" [">"] "Travel to the next goal or the way out",
        Describe "describe" ["s"] "Describe the surroundings in words",
        Satchel "satchel" ["i"] "Your tools and talents",
        Log "log" ["m"] "Earlier messages",
        Patrols "patrols" ["v"] "Show or hide the patrols that you watched",
        Chart "chart" ["M"] "The whole floor, as far as you know it",
        Overlay "overlay" ["F4"] "Show or hide the debug overlay",
        OpenLab "open_lab" ["F5", "V"] "Open the vision lab on a copy of what you know",
    }
    Cursor "Looking and aiming" + [Compass, Far, Anywhere] {
        CursorNext "cursor_next" ["Tab", "x", "Space", "+"] "To the next thing of interest",
        CursorPrevious "cursor_previous" ["Shift-Tab", "-"] "To the one before",
        CursorGo "cursor_go" [".", "5", "f", "t", "g"] "Use the tool there, or travel there",
        CursorWhere "cursor_where" ["I"] "In a puzzle: mark where the tool would get you past",
        Details "details" ["i"] "Everything that you know of it",
    }
    Lab "Vision lab" + [Compass, Anywhere] {
        LabView "lab_view" ["Tab"] "Next view: polygon, grid or wedges",
        LabScenes "lab_scenes" ["o"] "Open a scene",
        LabSave "lab_save" ["s"] "Save the scene",
        LabPress "lab_press" ["Space", "5"] "Press or let go at the pointer, as Enter does",
        LabMove "lab_move" ["m"] "Tool: move the watcher, the target and boxes",
        LabPaint "lab_paint" ["p"] "Tool: paint walls",
        LabErase "lab_erase" ["e"] "Tool: erase walls and boxes",
        LabBox "lab_box" ["d"] "Tool: draw a box",
        LabDelete "lab_delete" ["x", "Delete"] "Delete the box or wall at the pointer",
        LabWatcher "lab_watcher" ["w"] "Put the watcher at the pointer",
        LabTarget "lab_target" ["t"] "Put the target at the pointer",
        LabFace "lab_face" ["f"] "Face the watcher to the pointer",
        LabZoomIn "lab_zoom_in" ["z"] "Zoom in",
        LabZoomOut "lab_zoom_out" ["Z"] "Zoom out",
        LabNarrower "lab_narrower" ["["] "Narrow the cone",
        LabWider "lab_wider" ["]"] "Widen the cone",
        LabNearer "lab_nearer" ["-"] "Shorten the range",
        LabFurther "lab_further" ["+", "="] "Lengthen the range",
        LabSlower "lab_slower" ["<"] "Turn more slowly",
        LabFaster "lab_faster" [">"] "Turn faster",
        LabEdges "lab_edges" ["g"] "Polygon: show the merged edges and their ends",
        LabRays "lab_rays" ["r"] "Polygon: show the rays",
        LabFan "lab_fan" ["a"] "Polygon: show the triangle fan",
        LabLight "lab_light" ["i"] "Polygon: carry a light at the pointer",
        LabLeft "lab_left" ["F2", "`"] "Grid: next algorithm on the left",
        LabRight "lab_right" ["F3", "~"] "Grid: next algorithm on the right",
        LabOneWay "lab_one_way" ["c"] "Grid: mark one-way cells",
        LabStep "lab_step" ["."] "Wedges: step on",
        LabStepBack "lab_step_back" [","] "Wedges: step back",
        LabInverted "lab_inverted" ["v"] "Wedges: go to the next inverted wedge",
    }
    Saves "Saved games" + [Menu, Anywhere] {
        GiveUp "give_up" ["g", "Delete"] "Give up this game",
    }
    Scores "Scores" + [Menu, Anywhere] {
        Summary "summary" ["i"] "The summary of this game",
    }
    Replay "Watching a replay" + [Anywhere] {
        PlayPause "replay_play" ["Space", "p", "5"] "Play or pause",
        Rewind "replay_rewind" ["r"] "Rewind",
        StepOn "replay_step" ["Right", "l", "6", "."] "One action on",
        StepBack "replay_step_back" ["Left", "h", "4", ","] "One action back",
        LeapOn "replay_leap" ["PgDn"] "25 actions on",
        LeapBack "replay_leap_back" ["PgUp"] "25 actions back",
        FloorOn "replay_floor" [">"] "To the next floor",
        FloorBack "replay_floor_back" ["<"] "To the start of this floor, or the one before",
        NextNotice "replay_notice" ["n"] "To when the thief is next noticed",
        ToStart "replay_start" ["Home"] "To the start",
        ToEnd "replay_end" ["End"] "To the end",
        Faster "replay_faster" ["+", "=", "Up", "k", "8"] "Faster",
        Slower "replay_slower" ["-", "Down", "j", "2"] "Slower",
        ThiefsEyes "replay_thief" ["t"] "See through the thief's eyes",
        NextEyes "replay_eyes" ["Tab", "g"] "See through the next monster's eyes",
        PreviousEyes "replay_eyes_back" ["Shift-Tab", "G"] "Through those of the one before",
        AllEyes "replay_all" ["a"] "Reveal all",
        ScrollNorth "replay_north" ["Shift-Up", "K"] "Scroll north",
        ScrollSouth "replay_south" ["Shift-Down", "J"] "Scroll south",
        ScrollWest "replay_west" ["Shift-Left", "H"] "Scroll west",
        ScrollEast "replay_east" ["Shift-Right", "L"] "Scroll east",
    }
    Editor "Map editor" + [Compass, Anywhere] {
        EditPress "edit_press" ["Space", "5"] "Use the tool at the cursor, as Enter does",
        EditDelete "edit_delete" ["x", "Delete"] "Erase what is on top or a stop of a round, or cut",
        EditBrush "edit_brush" ["d"] "Tool: brush",
        EditLine "edit_line" ["i"] "Tool: line",
        EditFill "edit_fill" ["f"] "Tool: fill",
        EditRectangle "edit_rectangle" ["r"] "Tool: rectangle",
        EditBlock "edit_block" ["R"] "Tool: solid block",
        EditEraser "edit_eraser" ["X"] "Tool: eraser",
        EditPatrol "edit_patrol" ["w"] "Tool: draw a monster's round",
        EditMove "edit_move" ["m"] "Tool: move a monster. Or move the selection",
        EditTurn "edit_turn" ["t"] "Tool: turn a monster. Or turn the selection",
        EditSleep "edit_sleep" ["a"] "Tool: make a monster start asleep, or awake",
        EditPick "edit_pick" ["c"] "Tool: pick from the map what to draw with",
        EditSelect "edit_select" ["V"] "Tool: select a rectangle",
        EditSelectAll "edit_select_all" ["Ctrl-a"] "Select the whole map",
        EditCopy "edit_copy" ["C", "Y"] "Copy the selection",
        EditCut "edit_cut" ["Ctrl-x"] "Cut the selection",
        EditPaste "edit_paste" ["I", "Ctrl-v"] "Paste what was copied or cut",
        EditMirror "edit_mirror" ["F"] "Mirror the selection",
        EditStamp "edit_stamp" ["O"] "Stamp a room",
        EditMission "edit_mission" ["M"] "The mission: story, goals, places, triggers, belts, hints",
        EditTriggers "edit_triggers" ["T"] "List the triggers",
        EditPlace "edit_place" ["A"] "Name a new place, or the selection",
        EditPen "edit_pen" ["D"] "Pen down or up: brush or erase as the cursor moves",
        EditNextThing "edit_next_thing" ["]"] "Palette: the next thing",
        EditPreviousThing "edit_previous_thing" ["["] "Palette: the thing before",
        EditNextShelf "edit_next_shelf" ["Tab"] "Palette: the next shelf",
        EditPreviousShelf "edit_previous_shelf" ["Shift-Tab"] "Palette: the shelf before",
        EditFind "edit_find" ["/"] "Palette: find a thing by name",
        EditUndo "edit_undo" ["z"] "Undo",
        EditRedo "edit_redo" ["Z", "Ctrl-y", "Ctrl-r"] "Redo",
        EditLater "edit_later" ["."] "A turn later",
        EditEarlier "edit_earlier" [","] "A turn earlier",
        EditMuchLater "edit_much_later" [">"] "Ten turns later",
        EditMuchEarlier "edit_much_earlier" ["<"] "Ten turns earlier",
        EditDusk "edit_dusk" ["0"] "Back to turn 0",
        EditRun "edit_run" ["g"] "Let the night run, or pause it",
        EditLens "edit_lens" ["v"] "Show cones, the heatmap, or light alone",
        EditNextFinding "edit_next_finding" ["e"] "Go to the checker's next finding",
        EditFindings "edit_findings" ["E"] "List the checker's findings",
        EditProve "edit_prove" ["o"] "Find a way through unseen",
        EditPlay "edit_play" ["p"] "Play the map; Esc comes back",
        EditPlayHere "edit_play_here" ["P"] "Play it from the cursor",
        EditResize "edit_resize" ["="] "Resize the map",
        EditRename "edit_rename" ["N"] "Name the map",
        EditSave "edit_save" ["s", "Ctrl-s"] "Save",
        EditSaveAs "edit_save_as" ["S"] "Save as another file",
        EditLeave "edit_leave" ["q"] "Leave the editor",
        EditFarNorth "edit_far_north" ["K", "Shift-Up"] "Eight cells north",
        EditFarSouth "edit_far_south" ["J", "Shift-Down"] "Eight cells south",
        EditFarWest "edit_far_west" ["H", "Shift-Left"] "Eight cells west",
        EditFarEast "edit_far_east" ["L", "Shift-Right"] "Eight cells east",
    }
    Vision "Vision" + [] {
        NextAlgorithm "algorithm" ["F2", "`"] "Next field-of-view algorithm",
        ToggleSymmetric "symmetric" ["F3", "~"] "Symmetric stealth on or off",
    }
}

impl Scope {
    /// Every command that is live in it.
    pub fn commands(self) -> impl Iterator<Item = Command> {
        self.layers().iter().flat_map(|layer| layer.own_commands()).copied()
    }
}

impl TryFrom<String> for Command {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| {
            let guess = nearest(&name, Self::ALL.iter().map(|command| command.name()));
            let guess = guess.map(|guess| format!(": did you mean {guess:?}?")).unwrap_or_default();
            format!("no command is called {name:?}{guess}")
        })
    }
}

impl Command {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|command| command.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Whether some screen has both commands, so that they cannot share a key.
    pub fn meets(self, other: Self) -> bool {
        let has_both = |layers: &[Scope]| layers.contains(&self.scope()) && layers.contains(&other.scope());
        Scope::ALL.iter().any(|screen| has_both(screen.layers()))
    }

    /// The way that a [`Scope::Compass`] command points.
    pub fn dir(self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| Self::toward(dir) == self)
    }

    /// The way that a [`Scope::Far`] command points. The two groups list their ways in the same order.
    pub fn far_dir(self) -> Option<Dir> {
        let place = Scope::Far.own_commands().iter().position(|&far| far == self)?;
        Scope::Compass.own_commands()[place].dir()
    }

    pub fn toward(dir: Dir) -> Self {
        match dir {
            Dir::North => Self::North,
            Dir::NorthEast => Self::NorthEast,
            Dir::East => Self::East,
            Dir::SouthEast => Self::SouthEast,
            Dir::South => Self::South,
            Dir::SouthWest => Self::SouthWest,
            Dir::West => Self::West,
            Dir::NorthWest => Self::NorthWest,
        }
    }
}
