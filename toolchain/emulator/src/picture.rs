//! Screens as the bytes of a PNG or a GIF. Lit pixels are white, and the others black.

use std::time::Duration;

use crate::handheld::{HEIGHT, Screen, WIDTH};

const BLACK_AND_WHITE: [u8; 6] = [0, 0, 0, 0xFF, 0xFF, 0xFF];
const GREATEST_SCALE: u8 = 16;
/// A GIF counts in hundredths of a second, and browsers slow a frame of fewer than two.
const SHORTEST_DELAY: u128 = 2;
const IN_MEMORY: &str = "a picture of a valid size can be written to memory";

/// One byte for each pixel of `screen`, drawn as a square of `scale`: 1 if it is lit, or 0.
fn pixels(screen: &Screen, scale: usize) -> impl Iterator<Item = u8> {
    let row = move |y| (0..WIDTH * scale).map(move |x| screen.is_lit(x / scale, y / scale).into());
    (0..HEIGHT * scale).flat_map(row)
}

/// `screen` as a PNG, with each pixel a square of `scale`, from 1 to 16.
pub fn png(screen: &Screen, scale: u8) -> Vec<u8> {
    let scale = usize::from(scale.clamp(1, GREATEST_SCALE));
    let greys: Vec<u8> = pixels(screen, scale).map(|lit| lit * 0xFF).collect();
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, (WIDTH * scale) as u32, (HEIGHT * scale) as u32);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(&greys).expect(IN_MEMORY);
    writer.finish().expect(IN_MEMORY);
    file
}

/// A recording of a screen, which becomes an endless GIF.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    scale: usize,
    /// The screen that has yet to be written, and the hundredth of a second at which it began.
    shown: Option<(Screen, u128)>,
}

impl Gif {
    /// An empty recording, with each pixel a square of `scale`, from 1 to 16.
    pub fn new(scale: u8) -> Self {
        let scale = usize::from(scale.clamp(1, GREATEST_SCALE));
        let (width, height) = ((WIDTH * scale) as u16, (HEIGHT * scale) as u16);
        let encoder = gif::Encoder::new(Vec::new(), width, height, &BLACK_AND_WHITE);
        let mut encoder = encoder.expect(IN_MEMORY);
        encoder.set_repeat(gif::Repeat::Infinite).expect(IN_MEMORY);
        Self {
            encoder,
            scale,
            shown: None,
        }
    }

    /// Notes what the screen shows at the time `now`. Call it at least 50 times a second: a screen
    /// that has not changed costs nothing, and one that lasts under 20 ms is left out.
    pub fn add(&mut self, screen: &Screen, now: Duration) {
        let now = now.as_millis() / 10;
        match &mut self.shown {
            Some((shown, _)) if shown.pixels == screen.pixels => {}
            Some((shown, since)) if now < *since + SHORTEST_DELAY => *shown = *screen,
            _ => {
                self.write_until(now);
                self.shown = Some((*screen, now));
            }
        }
    }

    /// Ends the recording at the time `now`, and gives the file.
    pub fn finish(mut self, now: Duration) -> Vec<u8> {
        self.write_until(now.as_millis() / 10);
        self.encoder.into_inner().expect(IN_MEMORY)
    }

    fn write_until(&mut self, end: u128) {
        let Some((screen, since)) = self.shown.take() else {
            return;
        };
        let delay = end.saturating_sub(since).max(SHORTEST_DELAY);
        let frame = gif::Frame {
            width: (WIDTH * self.scale) as u16,
            height: (HEIGHT * self.scale) as u16,
            delay: delay.try_into().unwrap_or(u16::MAX),
            buffer: pixels(&screen, self.scale).collect(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
    }
}
