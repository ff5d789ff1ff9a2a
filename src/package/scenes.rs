//! The scenes that a board offers: its family's, and then the scene files in its own `scenes` folder.

use std::sync::Arc;

use super::contents::Package;
use crate::bench::FreeRunning;
use crate::bench::scene::{Builtin, Scene, TimedWrite};
use crate::families::programs::{DEMONSTRATION, Programs};
use crate::on_demand::NOT_FETCHED;

const FREE_RUNNING: Builtin = Builtin { name: "power-on", title: "From power-on", build: FreeRunning::scene };
/// A still scene with no scroll and ordinary registers.
const PLAIN: &str = "one-sprite";

/// The scenes that were read from the package's files.
struct Own(Vec<Arc<Scene>>);

impl Package {
    fn recipes(&self) -> &'static [Builtin] {
        self.family.map_or(&[FREE_RUNNING], |family| family.scenes(&self.screen))
    }

    pub(super) fn set_own_scenes(&self, scenes: Vec<Arc<Scene>>) {
        self.cache.get("", || Own(scenes));
    }

    fn own_scenes(&self) -> &'static [Arc<Scene>] {
        &self.cache.get("", || Own(vec![])).0
    }

    /// The name and title of each. The first is the demonstration.
    pub fn scenes(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let own = self.own_scenes().iter().map(|scene| (scene.name.as_str(), scene.title.as_str()));
        self.recipes().iter().map(|recipe| (recipe.name, recipe.title)).chain(own)
    }

    /// A scene's name as the board writes it.
    pub fn scene_name(&self, typed: &str) -> Option<&'static str> {
        self.scenes().map(|(name, _)| name).find(|name| name.eq_ignore_ascii_case(typed))
    }

    /// The scene of that name, or with no name the demonstration. A program is missing until its code is fetched.
    pub fn scene(&self, name: Option<&str>) -> Option<Arc<Scene>> {
        let is_wanted = |own: &str| name.is_none_or(|name| own.eq_ignore_ascii_case(name));
        match self.recipes().iter().find(|recipe| is_wanted(recipe.name)) {
            Some(recipe) if recipe.name == DEMONSTRATION && self.programs().is_err() => None,
            Some(recipe) => Some(self.built(recipe)),
            None => self.own_scenes().iter().find(|scene| is_wanted(&scene.name)).cloned(),
        }
    }

    /// The footing for someone's own sprite table.
    pub fn plain_scene(&self) -> Scene {
        let recipes = self.recipes();
        Scene::clone(&self.built(recipes.iter().find(|recipe| recipe.name == PLAIN).unwrap_or(&recipes[0])))
    }

    fn built(&self, &Builtin { name, title, build }: &Builtin) -> Arc<Scene> {
        self.cache.get(name, || Arc::new(Scene { name: name.into(), title: title.into(), ..build() })).clone()
    }

    pub fn programs(&self) -> Result<&'static dyn Programs, String> {
        let code = self.family.and_then(|family| family.programs());
        (code.ok_or_else(|| format!("{} cannot run programs", self.title))?.get)().ok_or_else(|| NOT_FETCHED.into())
    }

    /// The same write with the register's own name, if the board can make it.
    pub fn timed_write(&self, ((line, dot), (name, value)): TimedWrite) -> Result<TimedWrite, String> {
        let (lines, dots) = (self.timing.lines, self.timing.dots);
        if !self.rig.makes_writes() {
            Err(format!("{} takes no timed writes", self.title))
        } else if line >= lines || dot >= dots {
            Err(format!("lines go up to {} and dots to {}, so there is no {line}:{dot}", lines - 1, dots - 1))
        } else {
            Ok(((line, dot), (self.register(&name, value)?.into(), value)))
        }
    }

    /// A register's own name, if the board has it and the value fits.
    pub fn register(&self, name: &str, value: u32) -> Result<&'static str, String> {
        let registers = self.screen.registers;
        let names: Vec<&str> = registers.iter().map(|register| register.0).collect();
        match registers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())) {
            Some(&(name, largest)) if value > largest => Err(format!("{name} goes up to {largest}, not {value}")),
            Some((name, _)) => Ok(name),
            None if names.is_empty() => Err(format!("{} has no registers to set", self.title)),
            None => Err(format!("{} has no register {name}; it has {}", self.title, names.join(", "))),
        }
    }
}
