//! `NIBBIT_CAPTURE`: a run's last picture, all of its pictures or its sound, written as it goes.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::{AnyGame, in_file};
use crate::{Console, Gif, Result, Synth};

const SAMPLE_RATE: u32 = 48_000;

/// A WAV file counts its bytes in 32 bits, which is a little over this.
const MAX_WAV_HOURS: u32 = 6;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(super) struct Capture {
    path: PathBuf,
    format: Format,
}

enum Format {
    Png(File),
    Gif(File, Box<Gif>),
    Wav(WavWriter<BufWriter<File>>, Box<Synth>),
}

impl Capture {
    /// Creates the file at once, so that a wrong path does not cost a long run.
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), format: Format::create(path).map_err(in_file(path))? })
    }

    pub fn tick(&mut self, console: &Console<AnyGame>) -> Result<()> {
        self.format.tick(console).map_err(in_file(&self.path))
    }

    /// Whether finishing draws the game.
    pub fn draws(&self) -> bool {
        matches!(self.format, Format::Png(_))
    }

    pub fn finish(self, console: &Console<AnyGame>) -> Result<()> {
        self.format.finish(console).map_err(in_file(&self.path))
    }
}

impl Format {
    fn create(path: &Path) -> Outcome<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("png") => Self::Png(File::create(path)?),
            Some("gif") => Self::Gif(File::create(path)?, Box::new(Gif::new(1))),
            Some("wav") => {
                let spec = WavSpec {
                    channels: 2,
                    sample_rate: SAMPLE_RATE,
                    bits_per_sample: 16,
                    sample_format: SampleFormat::Int,
                };
                Self::Wav(WavWriter::create(path, spec)?, Box::new(Synth::new(SAMPLE_RATE)))
            }
            _ => Err("NIBBIT_CAPTURE takes a name that ends in .png, .gif or .wav")?,
        })
    }

    fn tick(&mut self, console: &Console<AnyGame>) -> Outcome {
        match self {
            Self::Png(_) => {}
            Self::Gif(file, gif) => {
                gif.push(console);
                file.write_all(&gif.drain())?;
            }
            Self::Wav(wav, _) if wav.duration() >= MAX_WAV_HOURS * 3600 * SAMPLE_RATE => {
                Err(format!("a WAV file holds only the first {MAX_WAV_HOURS} hours"))?;
            }
            Self::Wav(wav, synth) => {
                let samples = synth.render_stereo(&console.context().audio).as_flattened();
                let mut writer = wav.get_i16_writer(samples.len() as u32);
                samples.iter().for_each(|&sample| writer.write_sample(sample));
                writer.flush()?;
            }
        }
        Ok(())
    }

    fn finish(self, console: &Console<AnyGame>) -> Outcome {
        match self {
            Self::Png(mut file) => {
                file.write_all(&console.screenshot().to_png(&console.context().palette)?)?;
            }
            Self::Gif(mut file, gif) => file.write_all(&gif.finish())?,
            Self::Wav(wav, _) => wav.finalize()?,
        }
        Ok(())
    }
}
