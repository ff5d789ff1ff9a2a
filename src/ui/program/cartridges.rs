//! The cartridges that the user has opened. They are kept only until the page closes, and a link only names one.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::bench::scene::Scene;
use crate::families::programs::DEMONSTRATION;
use crate::files::import::File;
use crate::link::keys::{self, CARTRIDGE, KEYS};
use crate::packing::CRC32;
use crate::ui::prelude::*;

const EXTENSIONS: [&str; 3] = [".gb", ".gbc", ".sgb"];
/// Opening one more forgets the oldest.
const MOST_KEPT: usize = 4;
/// By then the explorer has been made, and has scrolled to its sheet.
const LAID_OUT: Duration = Duration::from_millis(300);

/// Each by its name in a link, which is `NAME.CHECKSUM`.
#[derive(Default)]
struct Cartridges(RwSignal<Vec<(String, Arc<Scene>)>>);

/// The link's cartridge and keys.
struct Linked([Memo<Option<String>>; 2]);

impl Default for Linked {
    fn default() -> Self {
        Self([CARTRIDGE, KEYS].map(|name| app().param(name)))
    }
}

pub fn is_cartridge(file: &File) -> bool {
    EXTENSIONS.iter().any(|extension| file.name.to_ascii_lowercase().ends_with(extension))
}

/// The program that the link asks for, with its keys, given the built-in scene that it names. Runs inside a memo.
pub fn scene(named: &Arc<Scene>) -> Option<Arc<Scene>> {
    let [cartridge, keys] = global::<Linked>().0.map(|parameter| parameter.get());
    let mut scene = match cartridge {
        Some(cartridge) => own(&cartridge, &*app().board.get().scene(Some(DEMONSTRATION))?),
        None => named.program.as_ref().map(|_| named.clone())?,
    };
    match keys.as_deref().map(keys::read) {
        Some(Ok(keys)) => Arc::make_mut(&mut scene).program.as_mut()?.keys = keys,
        Some(Err(cause)) => request_animation_frame(|| send(Msg::Notify(cause + " The keys were left out."))),
        None => {}
    }
    Some(scene)
}

/// A file may have been renamed, so only the checksums count.
fn is_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.rsplit('.').next().unwrap_or_default());
    one.eq_ignore_ascii_case(other)
}

/// The name and title of each that a board can run, but for the one on screen.
pub fn others(board: &Package) -> Vec<(String, String)> {
    let (kept, shown) = (global::<Cartridges>().0.read(), global::<Linked>().0[0].get().unwrap_or_default());
    let others = kept.iter().filter(|(name, _)| board.programs().is_ok() && !is_same(name, &shown));
    others.map(|(name, scene)| (name.clone(), scene.title.clone())).collect()
}

/// One that has not been opened is a program with no cartridge, which the bench refuses by name.
fn own(cartridge: &str, any_program: &Scene) -> Arc<Scene> {
    let (name, checksum) = cartridge.rsplit_once('.').unwrap_or((cartridge, ""));
    let kept = global::<Cartridges>().0.read();
    kept.iter().find(|(known, _)| is_same(known, cartridge)).map(|(_, scene)| scene.clone()).unwrap_or_else(|| {
        let (title, about) = (format!("{name} (CRC32 {checksum})"), "Drop the cartridge’s file on the page.".into());
        Arc::new(Scene { name: String::new(), title, about, regions: BTreeMap::new(), ..any_program.clone() })
    })
}

/// Plays a cartridge from its start or, if the link was waiting for this one, opens it at the link's moment.
pub fn insert(file: &File) -> Result<(), String> {
    let here = app().link.get_untracked();
    let mut boards = here.board.into_iter().chain(crate::package::builtins());
    let (board, programs) =
        boards.find_map(|board| Some((board, board.programs().ok()?))).ok_or("No board can run it.")?;
    let name = file.name.rsplit('/').next().unwrap_or_default();
    let scene = programs.open(&file.bytes).map_err(|cause| format!("{name} {cause}."))?;
    let cartridge = format!("{name}.{:08x}", CRC32.checksum(&file.bytes));
    let about = format!("This is your cartridge {name}. It stays on this computer.");
    let title = if scene.title.is_empty() { name.into() } else { scene.title.clone() };

    let kept = global::<Cartridges>().0;
    let was_kept = kept.with_untracked(|kept| kept.iter().any(|(known, _)| is_same(known, &cartridge)));
    kept.update(|kept| {
        kept.retain(|(known, _)| !is_same(known, &cartridge));
        kept.insert(0, (cartridge.clone(), Arc::new(Scene { title, about, ..scene })));
        kept.truncate(MOST_KEPT);
    });
    let is_awaited = here.sheet().is_some() && here.param(CARTRIDGE).is_some_and(|named| is_same(named, &cartridge));
    if was_kept || !is_awaited {
        play(board, &cartridge);
    }
    Ok(())
}

/// Plays one that has been opened, from its start.
pub fn play(board: &'static Package, cartridge: &str) {
    let here = app().link.get_untracked();
    let mut link = Link { scene: Some(DEMONSTRATION), ..Link::to(board, Page::Sheet(SheetId(0))) };
    if here.board == Some(board) && here.sheet().is_some() {
        link = Link { page: here.page.clone(), selection: here.selection.clone(), faults: here.faults.clone(), ..link };
    }
    link.set_params(CARTRIDGE, vec![cartridge.into()]);
    send(Msg::Go(link));
    send(Msg::FoldSide(false));
    send(Msg::SetSpeed(usize::MAX));
    send(Msg::Play(true));
    // On a phone the screen is below the sheet.
    let show = || _ = document().query_selector(".monitor-panel").ok().flatten().inspect(|it| it.scroll_into_view());
    set_timeout(show, LAID_OUT);
}
