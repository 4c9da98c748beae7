//! The real binary on a real pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Long enough for a busy machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);
const FRAME_BEGINS: &[u8] = b"\x1b[?2026h";
const FRAME_ENDS: &[u8] = b"\x1b[?2026l";

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte written to the terminal so far.
    pub transcript: Vec<u8>,
}

impl Pty {
    /// Runs `duskwalk` at 80x24 in true colour, with no mod and with its saves in this folder.
    pub fn spawn(saves: &Path, arguments: &[&str]) -> Self {
        let mut command = Self::command(env!("CARGO_BIN_EXE_duskwalk"), saves);
        command.args(arguments);
        Self::run(command)
    }

    /// A command to adjust and give to [`Pty::run`].
    pub fn command(program: &str, saves: &Path) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("DUSKWALK_SAVES", saves);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command
    }

    pub fn run(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(side(24), side(80), 0);
        Self { child, master: pair.master, keyboard, output, parser, transcript: Vec::new() }
    }

    /// Types these bytes. Enter is `\r`, Ctrl-C is `\x03`, and Esc is `\x1b`.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the signal of this name, such as `TERM`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        self.kill(name, self.pid())
    }

    /// The same, to the job that a shell has put in the foreground.
    pub fn signal_foreground(&mut self, name: &str) -> &mut Self {
        self.kill(name, self.master.process_group_leader().unwrap().cast_unsigned())
    }

    fn kill(&mut self, signal: &str, pid: u32) -> &mut Self {
        let kill = std::process::Command::new("sh").arg("-c").arg(format!("kill -{signal} {pid}")).status();
        assert!(kill.unwrap().success());
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().rows(0, self.screen().size().1.get()).map(|row| row + "\n").collect()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |pty| pty.text().contains(text))
    }

    /// Waits until a whole frame meets the condition.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.is_mid_frame() || !condition(self) {
            assert!(self.read(deadline).is_ok(), "{what} never came:\n{}", self.text());
        }
        self
    }

    /// Waits for the process to end, and gives its exit status.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.read(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().exit_code(),
                Err(RecvTimeoutError::Timeout) => panic!("the process never ended:\n{}", self.text()),
            }
        }
    }

    /// Whether the terminal is as a shell expects it: main screen, cursor, no mouse, and line editing.
    pub fn is_restored(&self) -> bool {
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        let screen = self.screen();
        modes.contains("ICANON")
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }

    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let patience = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let chunk = self.output.recv_timeout(patience)?;
        self.parser.process(&chunk);
        self.transcript.extend(chunk);
        Ok(())
    }

    fn is_mid_frame(&self) -> bool {
        let mut marks = self.transcript.windows(FRAME_BEGINS.len()).rev();
        marks.find(|&mark| mark == FRAME_BEGINS || mark == FRAME_ENDS) == Some(FRAME_BEGINS)
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells).unwrap()
}
