//! The games' sounds. Each is a few notes, which the build script turns into a WAV file.

use std::f32::consts::TAU;
use std::path::Path;

const RATE: u32 = 22_050;

#[derive(Clone, Copy)]
pub enum Voice {
    /// A struck bar, which rings.
    Bell,
    /// A low note whose pitch drops.
    Thud,
    /// A hiss, the brighter the higher its pitch.
    Noise,
}

use Voice::{Bell, Noise, Thud};

/// The voice, the pitch in hertz, and the start and the length in milliseconds.
type Note = (Voice, f32, u32, u32);

#[rustfmt::skip]
pub const SOUNDS: &[(&str, &[Note])] = &[
    ("strike", &[(Noise, 5000., 0, 70), (Thud, 220., 10, 120), (Bell, 1900., 10, 90)]),
    ("hurt", &[(Thud, 120., 0, 200), (Noise, 900., 0, 90)]),
    ("crack", &[(Noise, 9000., 0, 50), (Bell, 2350., 0, 120), (Noise, 6000., 70, 140), (Bell, 1660., 80, 220)]),
    ("eat", &[(Noise, 1800., 0, 60), (Noise, 1400., 120, 60), (Thud, 330., 220, 110)]),
    ("layer", &[(Bell, 880., 0, 260), (Bell, 1319., 70, 380)]),
    ("step", &[(Thud, 260., 0, 70), (Thud, 300., 130, 70)]),
    ("dice", &[(Noise, 3200., 0, 30), (Noise, 2600., 80, 30), (Noise, 3600., 140, 25), (Thud, 420., 210, 60)]),
    ("card", &[(Noise, 4200., 0, 130)]),
    ("gain", &[(Bell, 1568., 0, 140), (Bell, 2093., 70, 320)]),
    ("pay", &[(Bell, 1175., 0, 130), (Bell, 880., 80, 240)]),
    ("gavel", &[(Thud, 380., 0, 80), (Noise, 2200., 0, 25), (Thud, 380., 170, 110), (Noise, 2200., 170, 25)]),
    ("win", &[(Bell, 523., 0, 300), (Bell, 659., 110, 300), (Bell, 784., 220, 300), (Bell, 1047., 350, 900), (Bell, 659., 350, 900)]),
    ("lose", &[(Bell, 392., 0, 380), (Bell, 311., 220, 380), (Bell, 262., 440, 800)]),
];

pub fn write(path: &Path, notes: &[Note]) -> Result<(), hound::Error> {
    let samples = |milliseconds: u32| (milliseconds * RATE / 1_000) as usize;
    let end = notes.iter().map(|(_, _, start, length)| samples(*start) + samples(*length)).max();
    let mut mix = vec![0.0_f32; end.unwrap_or(0)];
    for &(voice, pitch, start, length) in notes {
        let (mut random, mut hiss) = (1_u32, 0.0);
        for (at, sample) in mix[samples(start)..][..samples(length)].iter_mut().enumerate() {
            let (time, done) = (at as f32 / RATE as f32, at as f32 / samples(length) as f32);
            let wave = match voice {
                Bell => {
                    (TAU * pitch * time).sin()
                        + 0.3 * (1.0 - done) * (TAU * pitch * 3.0 * time).sin()
                }
                Thud => 1.4 * (TAU * pitch * time * (1.0 - 0.3 * done)).sin(),
                Noise => {
                    random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    hiss += (random as i32 as f32 / i32::MAX as f32 - hiss) * (pitch / 10_000.0);
                    1.5 * hiss
                }
            };
            // It rises over two milliseconds and dies away to nothing, so that neither end clicks.
            *sample += wave * (time * 500.0).min(1.0) * (1.0 - done).powi(3);
        }
    }
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut file = hound::WavWriter::create(path, spec)?;
    mix.into_iter().try_for_each(|sample| file.write_sample((sample * 6_000.0) as i16))?;
    file.finalize()
}
