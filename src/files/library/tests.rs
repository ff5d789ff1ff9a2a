//! Tabs that share one storage, which may be full or blocked.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::scenes::{Change, Destination, OpenScenes, Place};
use super::*;
use crate::bench::scene::Scene;
use crate::files::import::share::{Graphics, Shared};
use crate::package::builtin;
use crate::package::scene_file;

#[derive(Default)]
struct Memory {
    items: RefCell<BTreeMap<String, String>>,
    refusal: Cell<Option<Refusal>>,
    clock: Cell<u64>,
}

type Browser = Rc<Memory>;

impl Storage for Browser {
    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Refusal> {
        self.refusal.get().map_or(Ok(()), Err)?;
        self.items.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn now(&self) -> u64 {
        self.clock.replace(self.clock.get() + 1) + 1
    }
}

const SCENES: Kind = Kind::Scene("gng");

fn listed(browser: &Browser, kind: Kind) -> Vec<String> {
    Library::new(browser.clone()).items(kind).into_iter().map(|item| item.name).collect()
}

fn write(library: &mut Library, last: Option<&Item>, text: &str) -> Item {
    lessons::save(library, last, text).unwrap().item
}

/// A tab of the explorer.
struct Tab {
    library: Library,
    open: OpenScenes,
    place: Place,
    shown: Scene,
    notices: Vec<String>,
}

fn built_in(name: &str) -> Place {
    Place { board: builtin("gng").unwrap(), base: Arc::new(crate::testing::named_scene("gng", Some(name))), data: None }
}

fn paint(scene: &mut Scene) {
    Arc::make_mut(scene.regions.get_mut("sprites").unwrap())[70] ^= 1;
}

fn nudge(scene: &mut Scene) {
    scene.frames[0].objects[3] ^= 1;
}

impl Tab {
    fn new(browser: &Browser, place: &Place) -> Self {
        let (library, shown) = (Library::new(browser.clone()), Scene::clone(&place.base));
        let mut tab = Self { library, open: OpenScenes::default(), place: place.clone(), shown, notices: vec![] };
        tab.go(place);
        tab
    }

    fn go(&mut self, place: &Place) {
        let (own, notice) = self.open.resolve(&self.library, place);
        (self.place, self.shown) = (place.clone(), Scene::clone(own.as_ref().unwrap_or(&place.base)));
        self.notices = notice.into_iter().collect();
        self.open.arrive(&self.library, place, &self.shown);
    }

    fn show(&mut self, (place, scene): Destination) {
        self.go(&place);
        // In the app, the link holds these.
        (self.shown.flip, self.shown.cold_start) = (scene.flip, scene.cold_start);
        self.notices.extend(self.open.save(&mut self.library, &place, &self.shown));
    }

    fn edit(&mut self, how: Change, change: impl FnOnce(&mut Scene)) {
        let mut changed = self.shown.clone();
        change(&mut changed);
        let destination = self.open.change(&self.place, self.shown.clone(), changed, how);
        self.show(destination);
    }

    fn saved(&self) -> Vec<Scene> {
        let read = |item: Item| scene_file::read(self.place.board, &item.content.text).unwrap();
        self.library.items(SCENES).into_iter().map(read).collect()
    }
}

#[test]
fn no_tab_and_no_other_scene_replaces_a_painting() {
    let (browser, start) = (Browser::default(), built_in("one-sprite"));
    let (mut first, mut second) = (Tab::new(&browser, &start), Tab::new(&browser, &start));
    first.edit(Change::ByHand, paint);
    first.edit(Change::ByHand, |scene| scene.palette[70] = [1, 2, 3]);
    second.edit(Change::ByHand, nudge);
    let (painted, link) = (first.shown.clone(), first.place.clone());

    first.go(&built_in("overlap"));
    assert!(first.open.travel(&first.place, first.shown.clone(), false).is_none());
    first.edit(Change::ByHand, nudge);
    assert_eq!(listed(&browser, SCENES), ["Overlap (edited)", "One sprite (edited) 2", "One sprite (edited)"]);
    assert!(first.saved()[2] == painted);

    // A reloaded tab goes on with the same item, and the tab that it left behind then gets one of its own.
    let mut reloaded = Tab::new(&browser, &link);
    assert!(reloaded.shown == painted);
    reloaded.edit(Change::ByHand, |scene| scene.set_register("SCROLLX", 9));
    assert_eq!((reloaded.saved().len(), reloaded.saved()[0].frame(0).register("SCROLLX")), (3, 9));
    first.go(&link);
    let undone = first.open.travel(&link, first.shown.clone(), false).unwrap();
    first.show(undone);
    assert!(first.notices[0].contains("is now “One sprite (edited) 3”") && first.shown.palette == start.base.palette);
    assert!(first.saved()[1] == reloaded.shown);
}

#[test]
fn a_link_shows_its_senders_painting_but_carries_nothing_from_files() {
    let (mine, theirs, start) = (Browser::default(), Browser::default(), built_in("one-sprite"));
    let (mut me, mut friend) = (Tab::new(&mine, &start), Tab::new(&theirs, &start));
    me.edit(Change::FromFile, |scene| scene.palette[70] = [1, 2, 3]);
    let (my_link, my_scene) = (me.place.clone(), me.shown.clone());
    friend.edit(Change::ByHand, paint);
    me.go(&friend.place);
    assert!((&me.shown.regions, &me.shown.palette) == (&friend.shown.regions, &start.base.palette));
    assert!(me.notices.is_empty() && me.saved() == [my_scene.clone()]);

    friend.go(&my_link);
    assert!((&friend.shown.regions, &friend.shown.palette) == (&start.base.regions, &start.base.palette));
    assert!(friend.notices[0].contains("Open your own copy"));

    // An older link of mine still finds its graphics, and what is made from it still withholds them.
    me.go(&my_link);
    me.edit(Change::ByHand, nudge);
    let mut later = Tab::new(&mine, &my_link);
    assert!(later.shown.palette == my_scene.palette && later.notices.is_empty());
    later.edit(Change::ByHand, paint);
    assert!(Shared::decode(later.place.data.as_ref().unwrap()).unwrap().graphics.is_withheld());

    let released = Some(Shared { frame_data: me.shown.frame(0).clone(), graphics: Graphics::Unknown }.encode());
    me.go(&Place { data: released, ..start.clone() });
    assert!(
        me.shown.palette == my_scene.palette && me.notices[0].contains("those of your scene “One sprite (edited)”")
    );

    let mut large = Scene::clone(&start.base);
    let noise = (0..8000u32).map(|index| crc32fast::hash(&index.to_le_bytes()).wrapping_mul(index) >> 13);
    Arc::make_mut(large.regions.get_mut("sprites").unwrap()).iter_mut().zip(noise).for_each(|(to, by)| *to = by as u8);
    assert!(Shared::with_painting(&large, &start.base).graphics.is_withheld());
}

#[test]
fn opened_files_make_a_new_scene() {
    let mut tab = Tab::new(&Browser::default(), &built_in("one-sprite"));
    tab.edit(Change::ByHand, nudge);
    let (before, mut imported) = (tab.shown.clone(), scenes::retitled(tab.shown.clone(), "roms.zip"));
    paint(&mut imported);
    let destination = tab.open.import(&tab.place, before.clone(), tab.place.board, imported.clone());
    tab.show(destination);
    assert!(tab.saved() == [imported, before]);
    assert!(Shared::decode(tab.place.data.as_ref().unwrap()).unwrap().graphics.is_withheld());
}

#[test]
fn a_lesson_is_named_by_its_heading_until_it_is_renamed_and_is_never_typed_over() {
    let browser = Browser::default();
    let (mut first, mut second) = (Library::new(browser.clone()), Library::new(browser.clone()));
    let seen = write(&mut first, None, "# Slot\nA");
    let lesson = write(&mut first, Some(&seen), "# Slots\nA");
    assert!(lessons::save(&mut second, Some(&seen), "# Slot\nA ").unwrap().conflict.is_some());
    assert_eq!(listed(&browser, Kind::Lesson), ["Slot", "Slots"]);

    assert_eq!([" ", " Week 1/2 "].map(|name| second.rename(&lesson, name)), ["Slots", "Week 1/2"]);
    let lesson = write(&mut first, Some(&lesson), "# Stores\nA");
    assert_eq!(lesson.exported(), ("Week-1-2-lesson.md".into(), b"# Stores\nA".to_vec()));
    assert!(lessons::save(&mut first, Some(&lesson), " \n").is_none());
    let other = write(&mut first, Some(&lesson), "x");
    assert_eq!(listed(&browser, Kind::Lesson), ["Untitled", "Week 1/2", "Slot"]);

    second.delete(&other);
    assert_eq!(listed(&browser, Kind::Lesson), ["Week 1/2", "Slot"]);
    write(&mut first, Some(&other), "xy");
    assert_eq!(listed(&browser, Kind::Lesson), ["Untitled", "Week 1/2", "Slot"]);
}

#[test]
fn a_lesson_pasted_over_another_keeps_it_though_they_share_a_line() {
    let browser = Browser::default();
    let mut library = Library::new(browser.clone());
    let first = write(&mut library, None, "# First\n> Why?\n>\n> Because.");
    write(&mut library, Some(&first), "# Second\n> How?\n>\n> Like this.");
    assert_eq!(listed(&browser, Kind::Lesson), ["Second", "First"]);
}

#[test]
fn what_storage_refuses_stays_in_the_tab_until_there_is_room() {
    for (refusal, word) in [(Refusal::Full, "full"), (Refusal::Blocked, "blocked")] {
        let browser = Browser::default();
        let (mut first, mut second) = (Library::new(browser.clone()), Library::new(browser.clone()));
        let (spare, stored) = (write(&mut first, None, "# Spare"), write(&mut first, None, "# Mine\nA"));
        browser.refusal.set(Some(refusal));
        let refused = write(&mut first, Some(&stored), "# Mine\nB");
        assert!(refused.warning().unwrap().contains(word) && first.has_unsaved());
        assert_eq!([&first, &second].map(|tab| tab.items(Kind::Lesson).remove(0)), [refused, stored.clone()]);

        browser.refusal.set(None);
        write(&mut second, Some(&stored), "# Mine\nC");
        first.delete(&spare);
        let texts: Vec<String> = second.items(Kind::Lesson).into_iter().map(|item| item.content.text).collect();
        assert!(texts == ["# Mine\nC", "# Mine\nB"] && !first.has_unsaved());
    }
}

#[test]
fn released_storage_is_listed_whole_and_goes_only_once_it_is_stored_again() {
    let (browser, file) = (Browser::default(), include_str!("../../../tests/fixtures/released/0.1/gng.json"));
    let unknown = ("spritescope.library.lesson.1", r#"{"version":2}"#);
    for (key, text) in [("spritescope.v1.scene.gng", file), ("spritescope.lesson.v1", "# Draft\nA"), unknown] {
        browser.set(key, text).unwrap();
    }
    browser.refusal.set(Some(Refusal::Full));
    let mut tab = Tab::new(&browser, &built_in("graveyard"));
    let destination = tab.open.open(&tab.library.items(SCENES)[0]).unwrap();
    tab.show(destination);
    let whole = [scene_file::read(tab.place.board, file).unwrap()];
    assert!(tab.saved() == whole && browser.get("spritescope.v1.scene.gng").is_some());

    browser.refusal.set(None);
    let draft = tab.library.items(Kind::Lesson).remove(0);
    tab.library.rename(&draft, "Old");
    write(&mut tab.library, Some(&draft), "# Draft\nB");
    assert!(tab.saved() == whole && listed(&browser, Kind::Lesson) == ["Old"]);
    assert!(browser.keys().iter().all(|key| key.starts_with("spritescope.library.")) && browser.keys().len() == 3);
}
