//! A list of actions and settings, for keys and mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::input::{Button, Input, Key};
use super::theme::{ACCENT, MUTED};

/// The width of the mark before the chosen row.
const MARK: usize = 2;

/// One line of a menu.
pub struct Row {
    label: String,
    value: String,
    is_setting: bool,
}

impl Row {
    /// Something to do, with a remark beside it.
    pub fn action(label: impl Into<String>, remark: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: remark.into(),
            is_setting: false,
        }
    }

    /// A value that left and right change.
    pub fn setting(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            is_setting: true,
        }
    }
}

/// What the player did to the row with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuEvent {
    /// Enter on any row; Space or a click on an action.
    Chosen(usize),
    /// A setting stepped by -1 or 1.
    Changed(usize, i32),
}

/// The chosen row, and where the rows were last drawn.
#[derive(Default)]
pub struct Menu {
    pub selected: usize,
    /// The first row that shows, where not all fit.
    top: usize,
    /// Each row's place, which is empty if it does not show, and whether it is a setting.
    drawn: Vec<(Rect, bool)>,
    values_x: u16,
}

impl Menu {
    /// Draws the rows from the top left of `area`, one to a line, scrolled to the chosen one.
    /// An arrow marks an end that hides more rows.
    pub fn draw(&mut self, rows: &[Row], area: Rect, buffer: &mut Buffer) {
        let widths = rows.iter().map(|row| row.label.chars().count());
        let width = widths.max().unwrap_or(0) + 2;
        self.selected = self.selected.min(rows.len().saturating_sub(1));
        self.values_x = area.x + (MARK + width) as u16;
        self.drawn.clear();
        let height = usize::from(area.height).max(1);
        self.top = (self.top.min(rows.len().saturating_sub(height)))
            .clamp((self.selected + 1).saturating_sub(height), self.selected);
        let hidden = || std::iter::repeat(Rect::ZERO);
        let places = hidden().take(self.top).chain(area.rows()).chain(hidden());
        for (index, (row, place)) in rows.iter().zip(places).enumerate() {
            let label = if index == self.selected {
                format!("▸ {:width$}", row.label).fg(ACCENT).bold()
            } else {
                let mark = match index {
                    _ if index == self.top && index > 0 => '▲',
                    _ if index + 1 == self.top + height && index + 1 < rows.len() => '▼',
                    _ => ' ',
                };
                format!("{mark} {:width$}", row.label).into()
            };
            let value = match (row.is_setting, index == self.selected) {
                (true, true) => format!("‹ {} ›", row.value).fg(ACCENT).bold(),
                (true, false) => format!("‹ {} ›", row.value).into(),
                (false, _) => row.value.as_str().fg(MUTED),
            };
            Line::from(vec![label, value]).render(place, buffer);
            self.drawn.push((place, row.is_setting));
        }
    }

    pub fn input(&mut self, input: Input) -> Option<MenuEvent> {
        let count = self.drawn.len();
        let page = self.drawn.iter().filter(|row| !row.0.is_empty()).count();
        match input {
            _ if count == 0 => {}
            Input::Key(Key::Up | Key::BackTab) => {
                self.selected = (self.selected + count - 1) % count
            }
            Input::Key(Key::Down | Key::Tab) => self.selected = (self.selected + 1) % count,
            Input::Key(Key::PageUp) => self.selected = self.selected.saturating_sub(page),
            Input::Key(Key::PageDown) => self.selected = (self.selected + page).min(count - 1),
            Input::Key(Key::Home) => self.selected = 0,
            Input::Key(Key::End) => self.selected = count - 1,
            Input::Key(Key::Enter) => return Some(MenuEvent::Chosen(self.selected)),
            Input::Key(Key::Char(' ')) => return Some(self.press(1)),
            Input::Key(Key::Left) if self.on_setting() => return Some(self.press(-1)),
            Input::Key(Key::Right) if self.on_setting() => return Some(self.press(1)),
            Input::Key(_) => {}
            Input::Hover(at) => self.selected = self.row_at(at)?,
            Input::Click(button, at) => {
                self.selected = self.row_at(at)?;
                let on_left_arrow = at.x.abs_diff(self.values_x) <= 1;
                return Some(self.press(if on_left_arrow || button == Button::Right {
                    -1
                } else {
                    1
                }));
            }
        }
        None
    }

    fn row_at(&self, at: Position) -> Option<usize> {
        self.drawn.iter().position(|(place, _)| place.contains(at))
    }

    fn on_setting(&self) -> bool {
        matches!(self.drawn.get(self.selected), Some((_, true)))
    }

    fn press(&self, step: i32) -> MenuEvent {
        if self.on_setting() {
            MenuEvent::Changed(self.selected, step)
        } else {
            MenuEvent::Chosen(self.selected)
        }
    }
}
