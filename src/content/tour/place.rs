//! Keeping the reader's place in a tour, wherever a link takes them.

use crate::content::{Reference, ReferenceKind};
use crate::link::{Link, Page};

/// Which tour is running and where it stands. `home` is the board and scene of a followed line while the reader is on
/// another board, and `resume` the lesson from which the reader set off to follow a line.
const PLACE: [&str; 7] = ["lesson", "follow", "step", "reveal", "otherwise", "home", "resume"];
/// What one step asks for.
const VIEW: [&str; 3] = ["panels", "picture", "until"];

pub fn is_touring(link: &Link) -> bool {
    link.param("follow").or(link.param("lesson")).is_some()
}

pub fn is_presenting(link: &Link) -> bool {
    link.sheet().is_some() && link.param("present") == Some("1")
}

/// The same place in the explorer, out of any tour.
pub fn left(mut link: Link) -> Link {
    link.extra.retain(|name, _| !PLACE.contains(&name.as_str()) && !VIEW.contains(&name.as_str()));
    link
}

fn stored(link: &Link, name: &str) -> Option<Link> {
    let mut stored = Link::parse(link.param(name)?).0;
    stored.set_params("present", link.params("present").to_vec());
    stored.board.is_some().then_some(stored)
}

/// The board and scene in which a line is being followed.
pub fn home(link: &Link) -> Link {
    stored(link, "home").unwrap_or_else(|| link.clone())
}

/// The lesson that the end of this tour goes back to.
pub fn resumed(link: &Link) -> Option<Link> {
    stored(link, "resume")
}

/// Starts following a line. A lesson that is running waits until that is over.
pub fn following(here: &Link, line: u32) -> Link {
    let mut link = left(here.clone());
    link.set_params("follow", vec![line.to_string()]);
    let lesson = here.param("lesson").map(|_| here.to_string());
    link.set_params("resume", lesson.map_or_else(|| here.params("resume").to_vec(), |lesson| vec![lesson]));
    link
}

/// Where a link leads a reader who is at `here`. Within the explorer, their tour and presenter mode are kept too.
pub fn carried(to: Link, here: &Link) -> Link {
    let mut to = to.followed_from(here);
    if to.sheet().is_none() || here.sheet().is_none() {
        return to;
    }
    let (is_guided, stays) = (is_touring(&to), to.original_board() == here.original_board());
    let place = PLACE.iter().chain(&VIEW[..if stays { 2 } else { 0 }]).filter(|_| !is_guided);
    for name in place.chain(&["present"]) {
        if to.param(name).is_none() {
            to.set_params(name, here.params(name).to_vec());
        }
    }
    if !is_guided && !stays && here.param("follow").is_some() && here.param("home").is_none() {
        let home = Link { page: Page::Board, frame: here.frame, ..left(here.settings()) };
        to.set_params("home", vec![home.to_string()]);
    }
    to
}

/// Where a link in a caption leads a reader who is at `here`. A name keeps the reader's moment.
pub fn detour(reference: &Reference, here: &Link) -> Link {
    let is_name = matches!(reference.kind, ReferenceKind::Chip | ReferenceKind::Net);
    let (own, named) = (reference.link.board, reference.link.original_board());
    if is_name && (own == here.board || own == named && named == here.original_board()) {
        return here.clone().showing(reference.link.selection.clone());
    }
    carried(reference.link.clone(), here)
}
