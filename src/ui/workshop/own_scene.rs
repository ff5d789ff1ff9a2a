//! Keeps the link, the scene on screen and the library in step, for a scene of the user's own.

use std::collections::BTreeMap;

use super::library;
use crate::bench::scene::Scene;
use crate::files::library::Item;
use crate::files::library::scenes::{Destination, OpenScenes, Place};
use crate::ui::prelude::*;

/// The link parameter that holds an edited scene.
pub const DATA: &str = "data";

/// The link's edited scene.
struct Linked(Memo<Option<String>>);

impl Default for Linked {
    fn default() -> Self {
        Self(Memo::new(|_| app().settings.with(|link| link.param(DATA).map(String::from))))
    }
}

pub fn open_scenes() -> RwSignal<OpenScenes> {
    *global()
}

/// Watches the link for a scene of the user's own, and for later changes to that scene's registers and switches.
pub fn install() {
    let arrivals = Memo::new(|count: Option<&u32>| {
        app().reveal.track();
        count.map_or(0, |count| count + 1)
    });
    let watched = Memo::new(move |_| {
        let place = app().settings.with(|link| link.param(DATA).is_some()).then(place);
        (place, arrivals.get(), app().settings.with(Link::adjustments))
    });
    let react = |(place, arrivals, _): &(Option<Place>, u32, Link), before: Option<&(Option<Place>, u32, Link)>| {
        let Some(place) = place else { return };
        match before.filter(|before| before.0.as_ref() == Some(place)) {
            None => arrive(place),
            // The user has changed a register or a switch. Merely following a link changes nothing that is saved.
            Some(before) if before.1 == *arrivals && item().is_some() => save(),
            Some(_) => {}
        }
    };
    Effect::watch(move || watched.get(), move |now, before, _| untrack(|| react(now, before)), true);
}

fn arrive(place: &Place) {
    let (shown, open) = (still(), open_scenes());
    let notice = library::read(|library| open.read().resolve(library, place).1);
    open.update(|open| library::read(|library| open.arrive(library, place, &shown)));
    notice.into_iter().for_each(|notice| send(Msg::Notify(notice)));
}

fn place_over(base: Arc<Scene>) -> Place {
    Place { board: app().board.get().original(), base, data: global::<Linked>().0.get() }
}

/// The scene that the link asks for.
pub fn place() -> Place {
    let link = Link { scene: app().settings.with(|link| link.scene), ..Link::to(app().board.get(), Page::Board) };
    place_over(Setup::of(&link).expect("the link names a board").scene)
}

/// The scene to show, given the built-in one that the link names. Runs inside a memo.
pub fn scene(builtin: Arc<Scene>) -> Arc<Scene> {
    let place = place_over(builtin);
    // What another tab does to the library must not change the picture here.
    let own = open_scenes().with(|open| untrack(|| library::read(|library| open.resolve(library, &place).0)));
    own.unwrap_or(place.base)
}

/// The library's item for the scene on screen.
pub fn item() -> Option<Item> {
    let place = place();
    open_scenes().with(|open| library::read(|library| open.item(library, &place)))
}

/// The frame on screen, as a still scene.
pub fn still() -> Scene {
    let (scene, frame) = (app().live.scene(), app().live.moment.get().frame);
    let Scene { name, title, about, regions, palette, flip, cold_start, opening, inputs, writes, program, .. } =
        &*scene;
    let (frames, regions, palette) = (vec![scene.frame(frame).clone()], regions.clone(), palette.clone());
    Scene {
        name: name.clone(),
        title: title.clone(),
        about: about.clone(),
        frames,
        regions,
        palette,
        flip: *flip,
        cold_start: *cold_start,
        opening: *opening,
        inputs: inputs.clone(),
        writes: writes.clone(),
        program: program.clone(),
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

/// Stores what is on screen, if it is a scene of the user's own.
pub fn save() {
    let (place, shown) = untrack(|| (place(), still()));
    let notices = library::change(|library| open_scenes().write().save(library, &place, &shown));
    notices.into_iter().for_each(|notice| send(Msg::Notify(notice)));
}

fn base_name(place: &Place) -> &'static str {
    place.board.scene_name(&place.base.name).expect("a place names a scene of its board")
}

/// Shows a new version of the scene, at the same line and dot.
pub fn show(destination: Destination) {
    show_at(destination, Moment { frame: 0, ..app().live.moment.get_untracked() });
}

fn show_at((place, scene): Destination, moment: Moment) {
    let mut link = Link {
        scene: Some(base_name(&place)),
        registers: BTreeMap::new(),
        flip: scene.flip.then_some(true),
        cold_start: scene.cold_start,
        ..app().link.get_untracked().at(moment)
    };
    link.set_params(DATA, place.data.into_iter().collect());
    send(Msg::Replace(link));
}

/// Goes to another scene and stores it, so that Back returns to this one. On this board, it opens at `moment`.
pub fn switch_to(destination: Destination, moment: Option<Moment>) {
    let (place, (line, dot)) = (&destination.0, destination.1.opening);
    let stays = app().live.board().original() == place.board.original();
    send(match stays {
        true => Msg::ChooseScene(base_name(place)),
        false => Msg::Go(Link::to(place.board, Page::Sheet(SheetId(0)))),
    });
    show_at(destination, Moment { frame: 0, ..moment.filter(|_| stays).unwrap_or(Moment::new(0, line, 2 * dot)) });
    save();
}

pub fn open(item: &Item) {
    let opened = open_scenes().write().open(item);
    match opened {
        Ok(destination) => switch_to(destination, None),
        Err(cause) => send(Msg::Notify(cause)),
    }
}
