//! A room's link as a QR code.

use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use terminal::window::theme::MUTED;

/// Draws the link along the foot of `area`, where it can be selected in one piece, and its code in
/// what lies right of the first `indent` columns. With no indent, a code that needs those rows too
/// has the link beside it.
pub fn draw(link: &str, area: Rect, indent: u16, buffer: &mut Buffer) {
    let rows_in = |place: Rect| Constraint::Length((link.len() as u16).div_ceil(place.width));
    let [above, mut foot] = Layout::vertical([Constraint::Fill(1), rows_in(area)]).areas(area);
    let [_, mut place] =
        Layout::horizontal([Constraint::Length(indent), Constraint::Fill(1)]).areas(above);
    let fits = |code: &Text, place: Rect| {
        code.height() <= place.height.into() && code.width() <= place.width.into()
    };
    let code = picture(link);
    if let Some(code) = code.as_ref().filter(|it| indent == 0 && !fits(it, place)) {
        let halves =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(code.width() as u16)]);
        let [left, right] = halves.horizontal_margin(1).spacing(1).areas(area);
        if fits(code, right) && !left.is_empty() {
            (foot, place) = (left.centered_vertically(rows_in(left)), right);
        }
    }
    let code = code.filter(|code| fits(code, place));
    let code = code.unwrap_or_else(|| "Enlarge the window for a QR code.".fg(MUTED).into());
    let [width, height] = [code.width(), code.height()].map(|n| Constraint::Length(n as u16));
    code.render(place.centered(width, height), buffer);
    let foot = foot.centered_horizontally(Constraint::Length(link.len() as u16));
    let link = Paragraph::new(link).wrap(Wrap { trim: true });
    link.render(foot, buffer);
}

/// The light squares are the ink, so that it scans on a dark terminal with no colour too.
fn picture(link: &str) -> Option<Text<'static>> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut picture = code.render::<Dense1x2>();
    let picture = picture
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    // Half of the usual margin, as a window of 24 rows has no more.
    let rows: Vec<&str> = picture.lines().collect();
    let row = |row: &&str| {
        Line::from(String::from_iter(
            row.chars().skip(2).take(code.width() + 4),
        ))
    };
    let text = Text::from_iter(rows[1..rows.len() - 1].iter().map(row));
    Some(text.fg(Color::Rgb(255, 255, 255)).bg(Color::Rgb(0, 0, 0)))
}
