//! What a reader takes along from one page to the next.

use super::parameters::OF_A_PAGE;
use super::{Link, Page};

impl Link {
    /// This link's scene, moment and tools, on another's page and with its selection.
    pub fn placed_like(&self, other: &Self) -> Self {
        let mut link = Self { page: other.page.clone(), selection: other.selection.clone(), ..self.clone() };
        OF_A_PAGE.iter().for_each(|name| link.set_params(name, other.params(name).to_vec()));
        link
    }

    /// Where this link leads a reader who is at `here`. One that names only a page and a selection keeps the rest.
    pub fn followed_from(self, here: &Self) -> Self {
        let (Some(board), Some(left)) = (self.board, here.board) else { return self };
        let blank = Self::to(board, Page::Board);
        if blank.placed_like(&self) != self {
            return self;
        }
        // A link that names no change keeps the reader's.
        if board == left || board == left.original() {
            // A board's own page cannot hold a selection: such a link means the sheet that shows it.
            let keeps_selection = self.selection.is_empty() && self.page != Page::Board;
            let selection = if keeps_selection { &here.selection } else { &self.selection }.clone();
            return Self { selection, ..here.placed_like(&self) };
        }
        let has = |name: &str| board.scene_name(name).is_some();
        if board.timing != left.timing || !here.scene.is_none_or(has) {
            return self;
        }
        let Self { scene, flip, frame, line, half, exact, .. } = *here;
        let mut link = Self { scene, flip, frame, line, half, exact, ..self };
        link.set_params("dock", here.params("dock").to_vec());
        link
    }
}
