mod players;
mod replays;
mod snapshots;
