//! An MP4, made by piping frames to ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::quality::Quality;
use crate::error::Result;
use crate::words::excerpt;

const INPUT: &str = "-nostdin -loglevel error -f rawvideo -pixel_format rgba";
/// Without the colour tags, players guess the matrix from the frame's size. Newer versions take them only from a filter.
const OUTPUT: &str = "-vf scale=out_color_matrix=bt709,setparams=color_primaries=bt709:color_trc=iec61966-2-1 \
    -pix_fmt yuv420p -colorspace bt709 -c:v libx264 -preset fast -movflags +faststart -f mp4 -y";

/// Apart from any terminal: Ctrl+C is for this program, which then stops ffmpeg itself.
fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    // A program that Finder starts has neither Homebrew nor MacPorts on its path.
    if cfg!(target_os = "macos") {
        let mut path = std::env::var_os("PATH").unwrap_or_default();
        path.push(":/opt/homebrew/bin:/usr/local/bin:/opt/local/bin");
        command.env("PATH", path);
    }
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

pub fn find_ffmpeg() -> Result<()> {
    let advice = |error: io::Error| -> io::Error {
        io::Error::other(format!(
            "an MP4 needs ffmpeg, which could not be started: {error}. Install it (`sudo apt install ffmpeg`, \
             `brew install ffmpeg` or `winget install ffmpeg`), or write a .gif or .png"
        ))
    };
    ffmpeg().arg("-version").output().map_err(advice)?;
    Ok(())
}

pub struct Video {
    ffmpeg: Child,
    /// A file, since a pipe that nobody reads would fill and stop ffmpeg.
    complaints: File,
}

impl Video {
    pub fn start(path: &Path, [width, height]: [u32; 2], fps: f64, quality: Quality) -> io::Result<Self> {
        // With the protocol named, no file name can pass for an option or an address.
        let mut output = OsString::from("file:");
        output.push(path);
        let complaints = tempfile::tempfile()?;
        let mut command = ffmpeg();
        command.args(INPUT.split_whitespace()).args([
            "-framerate",
            &fps.to_string(),
            "-video_size",
            &format!("{width}x{height}"),
            "-i",
            "pipe:0",
        ]);
        command.args(["-crf", &quality.rate_factor().to_string()]).args(OUTPUT.split_whitespace()).arg(output);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?);
        Ok(Self { ffmpeg: command.spawn()?, complaints })
    }

    pub fn add(&mut self, pixels: &[u8]) -> io::Result<()> {
        let sent = self.ffmpeg.stdin.iter_mut().try_for_each(|pipe| pipe.write_all(pixels));
        // A broken pipe is only the symptom: ffmpeg knows the cause.
        sent.or_else(|error| self.finish().and(Err(error)))
    }

    pub fn finish(&mut self) -> io::Result<()> {
        let status = self.ffmpeg.wait()?;
        let mut said: Vec<u8> = Vec::new();
        self.complaints.rewind()?;
        self.complaints.read_to_end(&mut said)?;
        // Some versions report a failure to write the end of the file, and still exit with success.
        if status.success() && said.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("ffmpeg failed ({status}): {}", excerpt(String::from_utf8_lossy(&said).trim()))))
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        // Either fails only if ffmpeg has already gone.
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}
