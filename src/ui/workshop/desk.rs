//! The scene being worked on. Its table is in the link; all of it, graphics included, is in browser storage.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::browser;
use crate::files::import::scene_file;
use crate::files::import::share::{Shared, has_own_graphics};
use crate::scene::Scene;
use crate::scene::editing::{Format, History, Record, format_of, records};
use crate::ui::prelude::*;

/// The link parameter that holds an edited table.
pub const DATA: &str = "data";

/// An own scene, with the built-in one that it began from.
#[derive(Clone, PartialEq)]
pub struct Draft {
    base: Option<&'static str>,
    scene: Arc<Scene>,
}

/// The draft on screen, and the `data` that stands for it.
#[derive(Clone)]
struct Working {
    board: &'static str,
    data: String,
    scene: Arc<Scene>,
}

#[derive(Clone, Copy)]
pub struct Desk {
    data: Memo<Option<String>>,
    working: RwSignal<Option<Working>>,
    histories: RwSignal<BTreeMap<&'static str, History<Draft>>>,
    /// The record being edited.
    pub chosen: RwSignal<usize>,
}

thread_local! {
    static DESK: Desk =
        Desk { data: app().param(DATA), working: RwSignal::default(), histories: RwSignal::default(), chosen: RwSignal::default() };
    /// What storage holds for each board, read once. It stays here even if storage refuses it.
    static KEPT: RefCell<BTreeMap<&'static str, Option<Arc<Scene>>>> = RefCell::default();
}

pub fn desk() -> Desk {
    DESK.with(|desk| *desk)
}

pub fn install() {
    desk();
    let place = Memo::new(|_| app().settings.with(|link| (link.board, link.scene, desk().data.get())));
    Effect::new(move || {
        place.track();
        untrack(|| resolve(&base_scene(app().link.get().scene)).1)
            .into_iter()
            .for_each(|notice| send(Msg::Notify(notice)));
    });
}

pub fn format() -> &'static Format {
    format_of(app().board.get_untracked().bench.as_deref().unwrap_or_default())
}

fn base_scene(name: Option<&'static str>) -> Arc<Scene> {
    let link = Link { scene: name, ..Link::to(app().board.get_untracked(), Page::Board) };
    Setup::of(&link).expect("the link names a board").scene
}

fn storage_key(board: &Board) -> String {
    format!("spritescope.v1.scene.{}", board.id)
}

/// The last scene that the reader made for a board.
pub fn kept(board: &'static Board) -> Option<Arc<Scene>> {
    let read = || scene_file::read(board, browser::stored(&storage_key(board))?.as_bytes()).ok().map(Arc::new);
    KEPT.with_borrow_mut(|kept| kept.entry(&board.id).or_insert_with(read).clone())
}

/// The scene that the link's `data` stands for, and anything that the reader should be told about it.
pub fn resolve(builtin: &Scene) -> (Option<Arc<Scene>>, Option<String>) {
    let board = app().board.get();
    let Some(data) = desk().data.get() else { return (None, None) };
    if let Some(working) = desk().working.get().filter(|working| working.board == board.id && working.data == data) {
        return (Some(working.scene), None);
    }
    let read = || -> Result<(Scene, Option<&str>), String> {
        let shared = Shared::decode(&data)?;
        let own = kept(board).filter(|kept| shared.own_graphics && has_own_graphics(kept, builtin));
        let notice = match &own {
            Some(own) if *own.cue(0) == shared.cue => {
                return Ok((Scene { flip: false, cold_start: false, ..Scene::clone(own) }, None));
            }
            Some(_) => Some(
                "This link was made with graphics that a link cannot carry, so you see the graphics that you last \
                 used.",
            ),
            None if shared.own_graphics => Some(
                "This link was made with graphics that a link cannot carry. Open your own copy of them to see the \
                 same picture.",
            ),
            None => None,
        };
        let scene = shared.apply(board, own.as_deref().unwrap_or(builtin))?;
        Ok((Scene { flip: builtin.flip, cold_start: builtin.cold_start, ..renamed(scene, "Edited scene") }, notice))
    };
    match read() {
        Ok((scene, notice)) => (Some(Arc::new(scene)), notice.map(String::from)),
        Err(cause) => (None, Some(format!("The built-in scene is shown, because {cause}."))),
    }
}

pub fn renamed(scene: Scene, title: &str) -> Scene {
    Scene {
        name: String::new(),
        title: title.into(),
        about: "This scene is your own. You can change it in the Edit tab.".into(),
        ..scene
    }
}

/// The frame on screen, as a still scene.
pub fn still() -> Scene {
    let (scene, frame) = (app().live.scene(), app().live.moment.get().frame);
    let Scene { name, title, about, regions, palette, flip, cold_start, opening, .. } = &*scene;
    let (cues, regions, palette) = (vec![scene.cue(frame).clone()], regions.clone(), palette.clone());
    Scene {
        name: name.clone(),
        title: title.clone(),
        about: about.clone(),
        cues,
        regions,
        palette,
        flip: *flip,
        cold_start: *cold_start,
        opening: *opening,
    }
}

/// The same, for views: it changes only when the picture's contents do.
pub fn watch_still() -> Memo<Scene> {
    let board = app().board.get_untracked();
    Memo::new(move |before: Option<&Scene>| {
        let now = still();
        before.filter(|_| !app().live.is_of(board)).cloned().unwrap_or(now)
    })
}

impl Desk {
    pub fn record(self, scene: &Scene) -> Record {
        records(scene).get(self.chosen.get()).copied().unwrap_or_default()
    }

    fn present() -> Draft {
        untrack(|| Draft { base: app().link.get().scene, scene: Arc::new(still()) })
    }

    /// Starts a change that Undo takes back as one, however many previews follow.
    pub fn begin(self) {
        let (board, present) = (app().board.get_untracked(), Self::present());
        self.histories.update(|histories| {
            let history = histories.entry(&board.id).or_default();
            // Work that this change will replace in storage stays within reach of Undo.
            if let Some(scene) =
                kept(board).filter(|kept| (&kept.cues, &kept.regions) != (&present.scene.cues, &present.scene.regions))
            {
                history.remember(Draft { base: None, scene });
            }
            history.remember(present);
        });
    }

    /// Shows a change without storing it, as during a drag.
    pub fn preview(self, change: impl FnOnce(&mut Scene)) {
        let Draft { base, scene } = Self::present();
        let mut scene = Arc::unwrap_or_clone(scene);
        if !scene.name.is_empty() {
            scene = renamed(scene, "Edited scene");
        }
        change(&mut scene);
        self.show(Draft { base, scene: Arc::new(scene) });
    }

    /// Stores what is on screen.
    pub fn finish(self) {
        let (board, scene) = (app().board.get_untracked(), Self::present().scene);
        if let Err(cause) = browser::store(&storage_key(board), &scene_file::write(board, &scene, 0)) {
            send(Msg::Notify(format!("{cause} Your scene is still on screen; save it to a file to keep it.")));
        }
        KEPT.with_borrow_mut(|kept| kept.insert(&board.id, Some(scene)));
    }

    pub fn edit(self, change: impl FnOnce(&mut Scene)) {
        self.begin();
        self.preview(change);
        self.finish();
    }

    pub fn travel(self, forward: bool) {
        let (board, present) = (app().board.get_untracked(), Self::present());
        if let Some(draft) = self
            .histories
            .try_update(|histories| histories.get_mut(board.id.as_str())?.travel(forward, present))
            .flatten()
        {
            self.show(draft);
            self.finish();
        }
    }

    pub fn can_travel(self, forward: bool) -> bool {
        self.histories.read().get(app().board.get().id.as_str()).is_some_and(|history| history.can_travel(forward))
    }

    fn show(self, Draft { base, scene }: Draft) {
        let (board, link) = (app().board.get_untracked(), app().link.get_untracked());
        let moment = Moment { frame: 0, ..app().live.moment.get_untracked() };
        let data = Shared::of(&scene, 0, &base_scene(base)).encode();
        // The switches stay in the link, where the explorer's own buttons expect them.
        let mut link = Link {
            scene: base,
            registers: BTreeMap::new(),
            flip: scene.flip.then_some(true),
            cold_start: scene.cold_start,
            ..link.at(moment)
        };
        link.set_params(DATA, vec![data.clone()]);
        let scene = Arc::new(Scene { flip: false, cold_start: false, ..Arc::unwrap_or_clone(scene) });
        self.working.set(Some(Working { board: &board.id, data, scene }));
        send(Msg::Replace(link));
    }
}
