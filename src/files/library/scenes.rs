//! The user's scenes that one tab has open: which link stands for each, its Undo history, and its item in the library.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Content, Item, Kind, Library};
use crate::bench::scene::Scene;
use crate::bench::scene::editing::History;
use crate::files::import::share::{Graphics, Shared, fingerprint, has_own_graphics};
use crate::package::Package;
use crate::package::scene_file;

/// What the library keeps beside a scene's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Origin {
    /// The built-in scene that it began from, and the `data` of its link. A reloaded page finds the item by these.
    base: String,
    data: String,
    from_files: bool,
}

/// The part of a link that says which scene is shown.
#[derive(Clone)]
pub struct Place {
    pub board: &'static Package,
    /// The built-in scene that the link names.
    pub base: Arc<Scene>,
    pub data: Option<String>,
}

/// A scene to show, and the place to go to for it. Its flip and cold start belong in the link's own switches.
pub type Destination = (Place, Arc<Scene>);

#[derive(Clone)]
struct Version {
    scene: Arc<Scene>,
    /// Some of its graphics came from a file, so no link may carry them.
    from_files: bool,
}

/// How a change was made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    ByHand,
    /// More of the last change, as during a drag. Undo takes them back together.
    Continued,
    FromFile,
}

struct OpenScene {
    place: Place,
    version: Version,
    /// As this tab last read or saved it.
    item: Option<Item>,
    history: History<Version>,
}

/// The one used last is last. Wherever a method takes `shown`, that is the still scene on screen, with the link's
/// switches and registers set.
#[derive(Default)]
pub struct OpenScenes(Vec<OpenScene>);

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.board, &self.base.name, &self.data) == (other.board, &other.base.name, &other.data)
    }
}

impl Place {
    fn kind(&self) -> Kind {
        Kind::Scene(&self.board.id)
    }

    /// The saved scene that has this link.
    fn saved(&self, library: &Library) -> Option<(Item, Version)> {
        let data = self.data.as_ref()?;
        let is_here = |origin: &Origin| origin.base == self.base.name && origin.data == *data;
        let item = library.items(self.kind()).into_iter().find(|item| item.content.origin.iter().any(is_here))?;
        read(&item).ok().map(|(_, version)| (item, version))
    }

    fn withholds_graphics(&self) -> bool {
        self.data.as_deref().and_then(graphics_of).is_some_and(|graphics| graphics.is_withheld())
    }
}

fn graphics_of(data: &str) -> Option<Graphics> {
    Shared::decode(data).ok().map(|shared| shared.graphics)
}

fn read(item: &Item) -> Result<(&'static Package, Version), String> {
    let board =
        if let Kind::Scene(id) = item.kind { crate::package::find(id) } else { None }.ok_or("is not a scene")?;
    let scene = Arc::new(scene_file::read(board, &item.content.text)?);
    Ok((board, Version { scene, from_files: item.content.origin.as_ref().is_none_or(|origin| origin.from_files) }))
}

/// A saved scene as a scene file, with the item's name as its title.
pub(super) fn file_of(item: &Item) -> String {
    let titled = |version: Version| Scene { title: item.name.clone(), ..Arc::unwrap_or_clone(version.scene) };
    read(item).map_or(item.content.text.clone(), |(board, version)| scene_file::write(board, &titled(version), 0))
}

/// The scene as one of the user's, which no built-in name stands for.
pub fn retitled(scene: Scene, title: &str) -> Scene {
    let about = "This scene is your own. You can change it in the Edit tab.".into();
    Scene { name: String::new(), title: title.into(), about, ..scene }
}

/// A link holds these two switches itself, where the explorer's buttons expect them.
fn without_switches(scene: &Scene) -> Scene {
    Scene { flip: false, cold_start: false, ..scene.clone() }
}

impl OpenScene {
    fn new(place: Place, version: Version, item: Option<Item>) -> Self {
        Self { place, version, item, history: History::default() }
    }

    fn show(&mut self, Version { scene, from_files }: Version) -> Destination {
        let base = &self.place.base;
        let shared = if from_files { Shared::of(&scene, 0, base) } else { Shared::with_painting(&scene, base) };
        self.place.data = Some(shared.encode());
        self.version = Version { scene: Arc::new(without_switches(&scene)), from_files };
        (self.place.clone(), scene)
    }

    fn as_shown(&self, shown: Scene) -> Version {
        Version { scene: Arc::new(shown), from_files: self.version.from_files }
    }
}

impl OpenScenes {
    fn at(&self, place: &Place) -> Option<&OpenScene> {
        self.0.iter().rfind(|open| open.place == *place)
    }

    /// Makes the scene at a place the one used last.
    fn resume(&mut self, place: &Place) -> Option<&mut OpenScene> {
        let index = self.0.iter().rposition(|open| open.place == *place)?;
        self.0[index..].rotate_left(1);
        self.0.last_mut()
    }

    fn add(&mut self, mut open: OpenScene) -> Destination {
        let destination = open.show(open.version.clone());
        self.0.push(open);
        destination
    }

    /// The scene that a link's `data` stands for, and anything that the user should be told about it.
    pub fn resolve(&self, library: &Library, place: &Place) -> (Option<Arc<Scene>>, Option<String>) {
        let Some(data) = &place.data else { return (None, None) };
        if let Some(open) = self.at(place) {
            return (Some(open.version.scene.clone()), None);
        }
        let read = || -> Result<(Scene, Option<String>), String> {
            let shared = Shared::decode(data)?;
            if let Some((_, saved)) = place.saved(library) {
                return Ok((Scene { frames: vec![shared.frame_data], ..without_switches(&saved.scene) }, None));
            }
            let (graphics, notice) = self.withheld_graphics(library, place, &shared);
            let mut scene = retitled(Scene::clone(&place.base), "Edited scene");
            if let Some(own) = graphics {
                (scene.regions, scene.palette) = (own.regions.clone(), own.palette.clone());
            }
            Ok((shared.apply(place.board, &scene)?, notice))
        };
        match read() {
            Ok((scene, notice)) => (Some(Arc::new(scene)), notice),
            Err(cause) => (None, Some(format!("The built-in scene is shown, because {cause}."))),
        }
    }

    /// One of the user's scenes that has the graphics that a link left out, and a notice unless they surely match.
    fn withheld_graphics(
        &self,
        library: &Library,
        place: &Place,
        link: &Shared,
    ) -> (Option<Arc<Scene>>, Option<String>) {
        if !link.graphics.is_withheld() {
            return (None, None);
        }
        let may_match = |item: &Item| {
            let graphics = item.content.origin.as_ref().and_then(|origin| graphics_of(&origin.data));
            link.graphics == Graphics::Unknown || graphics.is_none_or(|graphics| graphics == link.graphics)
        };
        let items = library.items(place.kind()).into_iter().filter(may_match);
        let mut saved = items.filter_map(|item| Some((read(&item).ok()?.1.scene, item.name)));
        let found = if let Graphics::Withheld(wanted) = link.graphics {
            let open = self.0.iter().rev().filter(|open| open.place.kind() == place.kind());
            let versions = open.flat_map(|open| [&open.version].into_iter().chain(open.history.states()));
            let mut scenes = versions.map(|version| version.scene.clone()).chain(saved.map(|(scene, _)| scene));
            scenes.find(|scene| fingerprint(scene) == wanted).map(|scene| (Some(scene), None))
        } else {
            let guess =
                saved.find(|(scene, _)| *scene.frame(0) == link.frame_data && has_own_graphics(scene, &place.base));
            guess.map(|(scene, name)| {
                let notice = format!("This link does not carry its graphics, so you see those of your scene “{name}”.");
                (Some(scene), Some(notice))
            })
        };
        let missing = "This link was made with graphics that a link cannot carry, so you see the built-in ones. \
                       Open your own copy of them to see the same picture.";
        found.unwrap_or((None, Some(missing.into())))
    }

    /// A link that shows just what a saved scene holds, as after a reload, goes on with that scene.
    pub fn arrive(&mut self, library: &Library, place: &Place, shown: &Scene) {
        if self.at(place).is_none()
            && let Some((item, saved)) = place.saved(library).filter(|(_, saved)| *saved.scene == *shown)
            && let Some(scene) = self.resolve(library, place).0
        {
            self.0.push(OpenScene::new(place.clone(), Version { scene, ..saved }, Some(item)));
        }
    }

    /// The item that holds the scene at a place, unless it has been deleted or another tab has changed it.
    pub fn item(&self, library: &Library, place: &Place) -> Option<Item> {
        let last = self.at(place)?.item.as_ref()?;
        library.latest(last).filter(|latest| latest.content.text == last.content.text)
    }

    /// The first change to a built-in scene, or to one from a link, starts a scene of the user's own.
    pub fn change(&mut self, place: &Place, mut shown: Scene, mut changed: Scene, how: Change) -> Destination {
        if self.at(place).is_none() {
            let title = format!("{} (edited)", place.base.title);
            (shown, changed) = (retitled(shown, &title), retitled(changed, &title));
            let version = self.version_at(place, shown.clone());
            self.0.push(OpenScene::new(place.clone(), version, None));
        }
        let open = self.resume(place).expect("it has just been opened");
        if how != Change::Continued {
            open.history.remember(open.as_shown(shown));
        }
        open.show(Version { scene: Arc::new(changed), from_files: open.version.from_files || how == Change::FromFile })
    }

    fn version_at(&self, place: &Place, shown: Scene) -> Version {
        let from_link = || place.withholds_graphics() && has_own_graphics(&shown, &place.base);
        let from_files = self.at(place).map_or_else(from_link, |open| open.version.from_files);
        Version { scene: Arc::new(shown), from_files }
    }

    pub fn can_travel(&self, place: &Place, forward: bool) -> bool {
        self.at(place).is_some_and(|open| open.history.can_travel(forward))
    }

    /// Undo or, with `forward`, Redo. Each scene has a history of its own.
    pub fn travel(&mut self, place: &Place, shown: Scene, forward: bool) -> Option<Destination> {
        let open = self.resume(place)?;
        let version = open.history.travel(forward, open.as_shown(shown))?;
        Some(open.show(version))
    }

    /// Stores the scene at a place, if it is one of the user's. Returns what the user should be told.
    pub fn save(&mut self, library: &mut Library, place: &Place, shown: &Scene) -> Vec<String> {
        let Some((open, data)) = self.resume(place).zip(place.data.clone()) else { return vec![] };
        let origin = Some(Origin { base: place.base.name.clone(), data, from_files: open.version.from_files });
        let content = Content { title: shown.title.clone(), text: scene_file::write(place.board, shown, 0), origin };
        let saved = library.save(place.kind(), open.item.as_ref(), content);
        let notices = saved.conflict.into_iter().chain(saved.item.warning()).collect();
        open.item = Some(saved.item);
        notices
    }

    /// Starts a new scene as a copy of the one on screen.
    pub fn copy(&mut self, place: &Place, shown: Scene, title: &str) -> Destination {
        self.add(OpenScene::new(place.clone(), self.version_at(place, retitled(shown, title)), None))
    }

    /// Starts a new scene with what the user's files made of the one on screen, which stays as it is.
    pub fn import(&mut self, place: &Place, shown: Scene, board: &'static Package, imported: Scene) -> Destination {
        let plain = board.plain_scene();
        let is_known = |name: &str| [&shown, &plain].iter().any(|known| known.region(name) == imported.region(name));
        let brings_graphics = !imported.regions.keys().all(|name| is_known(name))
            || ![&shown.palette, &plain.palette].contains(&&imported.palette);
        let from_files = brings_graphics || self.version_at(place, shown).from_files;
        // A link needs no graphics if it names a built-in scene that has them.
        let suits_plain = has_own_graphics(&imported, &place.base) && !has_own_graphics(&imported, &plain);
        let base = if board.id != place.board.id || suits_plain { Arc::new(plain) } else { place.base.clone() };
        let version = Version { scene: Arc::new(imported), from_files };
        self.add(OpenScene::new(Place { board, base, data: None }, version, None))
    }

    /// Opens a saved scene. If this tab was working on it, its history is still there.
    pub fn open(&mut self, item: &Item) -> Result<Destination, String> {
        let (board, version) = read(item).map_err(|cause| format!("The saved scene “{}” {cause}.", item.name))?;
        let named = item.content.origin.as_ref().and_then(|origin| board.scene(Some(&origin.base)));
        let base = named.unwrap_or_else(|| Arc::new(board.plain_scene()));
        let mut open = OpenScene::new(Place { board, base, data: None }, version, Some(item.clone()));
        let is_same = |last: &Item| last.key == item.key && last.content.text == item.content.text;
        if let Some(index) = self.0.iter().position(|open| open.item.iter().any(is_same)) {
            open.history = self.0.remove(index).history;
        }
        Ok(self.add(open))
    }
}
