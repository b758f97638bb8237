//! Checks that each link in the manual leads to a file, and to a heading of it.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};
use walkdir::WalkDir;

use crate::run::root;

/// A heading's name in a link, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase();
    let is_kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
    let kept: String = words.chars().filter(is_kept).collect();
    kept.replace(' ', "-")
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.into(),
        _ => page.with_file_name(file),
    };
    let has_heading = |text: String| {
        let mut headings = text.lines().filter(|line| line.starts_with('#'));
        headings.any(|line| anchor(line) == heading)
    };
    match heading {
        "" => target.exists(),
        _ => fs::read_to_string(target).is_ok_and(has_heading),
    }
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let files = WalkDir::new(root().join("docs")).into_iter();
    let pages = files
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .chain(["README.md", "CHANGELOG.md"].map(|name| root().join(name)));
    let mut broken = Vec::new();
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
                && !leads_somewhere(&page, &dest_url)
            {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
