//! The readers and writers of users' files, which are fetched when one is first used.

use futures::TryFutureExt;
use futures::future::try_join;

use crate::circuit::draw;
use crate::circuit::netlist::Board;
use crate::files::import::{File, palette};
use crate::files::{image, parts_list};
use crate::on_demand::{OnDemand, on_demand};
use crate::ui::prelude::*;
use crate::ui::state::extras;

type Outcome<T> = Result<T, String>;
type Colours = Vec<[u8; 3]>;
type ReadPalette = fn(&[u8], usize, Option<Colours>) -> Outcome<Colours>;

#[derive(Clone, Copy)]
pub struct FileTools {
    pub text: fn(&File) -> String,
    pub read_palette: ReadPalette,
    pub png: fn(usize, usize, &[u8]) -> Outcome<Vec<u8>>,
    pub parts_list: fn(&Board) -> Outcome<Vec<u8>>,
    pub sheet_svg: fn(&Board, SheetId) -> (String, Vec<u8>),
}

const CODE: OnDemand<FileTools> = on_demand!(files, FileTools, code());

fn code() -> FileTools {
    FileTools {
        text: File::text,
        read_palette: palette::read,
        png: image::png,
        parts_list: parts_list::csv,
        sheet_svg: draw::export_sheet,
    }
}

pub async fn file_tools() -> Outcome<FileTools> {
    with_every_board(CODE).await
}

/// A file may be for any board, so the other boards are fetched too.
pub async fn with_every_board<T>(code: OnDemand<T>) -> Outcome<T> {
    let both = async { Ok(try_join((code.fetch)().map_err(|_| extras::NOT_FETCHED), extras::fetch()).await?.0) };
    extras::in_sight(both).await.map_err(|cause| cause.trim_end_matches('.').into())
}
