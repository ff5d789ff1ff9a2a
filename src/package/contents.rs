//! What a package holds, and reading it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::built_in;
use super::cache::Cache;
use super::repairs::{Repair, RepairsFile};
use super::roms::KnownRoms;
use super::source::Source;
use crate::bench::{Bench, FreeRunning, Halt, Rig};
use crate::circuit::netlist::{Board, LoadError, SheetId, load, read_optional};
use crate::circuit::sim::{Circuit, Fault};
use crate::families::{self, Family, LivePage, OVERVIEW};
use crate::probe::analyser::{Signal, default_signals};

/// It stands for its bench and its netlist wherever one of those is wanted.
pub struct Package {
    bench: Bench,
    /// `None` if the board runs free.
    pub family: Option<&'static dyn Family>,
    /// Why it runs free although it names a family.
    misfit: Option<String>,
    pub source: Arc<Source>,
    probes: Arc<BTreeMap<String, String>>,
    pub repairs: Arc<[Repair]>,
    pub roms: Option<Arc<KnownRoms>>,
    /// A changed board shares it with its original, so it holds nothing that a change would outdate.
    pub cache: Arc<Cache>,
    original: Option<&'static Package>,
}

/// `probes.json`: what the analyser shows for each sheet until the reader chooses.
#[derive(Default, Deserialize)]
struct ProbesFile {
    sheets: BTreeMap<String, String>,
}

impl Package {
    pub(super) fn read(source: Source) -> Result<Self, LoadError> {
        let files = &|name: &str| source.read(name);
        let failure = |file: &'static str| move |cause: String| LoadError { file: file.into(), cause };
        let mut netlist = load(files)?;
        if matches!(source, Source::BuiltIn(_)) {
            netlist.late_files = Some(built_in::read_file);
        }
        let circuit = Circuit::new(&netlist, &[]);
        let named = netlist.family_name.as_deref().map(families::named).transpose().map_err(failure("board.json"))?;
        let free = || -> Box<dyn Rig> { Box::new(FreeRunning::new(&netlist, &circuit)) };
        let (family, rig, misfit) = match named.map(|family| family.rig(&netlist, &circuit)) {
            Some(Ok(rig)) => (named, rig, None),
            Some(Err(cause)) => (None, free(), Some(cause)),
            None => (None, free(), None),
        };
        let roms: Option<KnownRoms> = read_optional(&netlist, files, "roms")?;
        Ok(Self {
            family,
            misfit,
            probes: read_optional::<ProbesFile>(&netlist, files, "probes")?.unwrap_or_default().sheets.into(),
            repairs: read_optional::<RepairsFile>(&netlist, files, "repairs")?.unwrap_or_default().repairs.into(),
            roms: roms.map(|roms| roms.fitted(&netlist)).transpose().map_err(failure("roms.json"))?.map(Arc::new),
            bench: Bench { screen: rig.screen(), netlist, circuit, rig: rig.into() },
            source: Arc::new(source),
            cache: Arc::new(Cache::new()),
            original: None,
        })
    }

    /// The same package around a changed netlist.
    pub(super) fn around(&'static self, netlist: Board) -> Self {
        let (circuit, rig, screen) = (Circuit::new(&netlist, &[]), self.rig.clone(), self.screen.clone());
        Self {
            bench: Bench { netlist, circuit, rig, screen },
            family: self.family,
            misfit: self.misfit.clone(),
            source: self.source.clone(),
            probes: self.probes.clone(),
            repairs: self.repairs.clone(),
            roms: self.roms.clone(),
            cache: self.cache.clone(),
            original: Some(self),
        }
    }

    /// The package with none of the reader's changes.
    pub fn original(&self) -> &Self {
        self.original.unwrap_or(self)
    }

    pub fn is_built_in(&self) -> bool {
        matches!(*self.source, Source::BuiltIn(_))
    }

    /// For whatever needs a picture.
    pub fn need_family(&self) -> Result<&'static dyn Family, Halt> {
        let cause = self.misfit.as_deref().unwrap_or("its board.json names no family");
        self.family
            .ok_or_else(|| Halt::Unrunnable(format!("{} runs free and has no picture, because {cause}", self.title)))
    }

    /// What to tell someone whose board names a family and does not fit it.
    pub fn misfit_notice(&self) -> Option<String> {
        self.misfit.as_ref().and(self.need_family().err()).map(|halt| halt.to_string())
    }

    /// The pages of the Live tab.
    pub fn live_pages(&self) -> impl Iterator<Item = LivePage> + use<> {
        let further = self.family.map_or(&[][..], |family| family.live_pages(&self.screen));
        [OVERVIEW].into_iter().chain(further.iter().copied())
    }

    pub fn default_signals(&self, sheet: SheetId) -> Vec<Signal> {
        default_signals(self.as_built(), sheet, self.probes.get(&self[sheet].name).map(String::as_str))
    }

    /// What is wrong with the files that add to the netlist. None of it stops the board from running.
    pub fn problems(&self) -> Vec<String> {
        let probes = self.probes.iter().filter_map(|(sheet, list)| match self.sheet(sheet) {
            Some(_) => Signal::parse_list(self, list).err().map(|cause| format!("sheet {sheet}: {cause}")),
            None => Some(format!("there is no sheet {sheet}")),
        });
        let repairs = self.repairs.iter().filter_map(|repair| Fault::parse_all(self.names(), &repair.faults).err());
        let probes = probes.map(|problem| format!("probes.json: {problem}"));
        probes.chain(repairs.map(|miss| format!("repairs.json: {miss}"))).collect()
    }
}

impl std::ops::Deref for Package {
    type Target = Bench;
    fn deref(&self) -> &Bench {
        &self.bench
    }
}

/// Two packages may have one id, as when a folder is changed and opened again.
impl PartialEq for Package {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Package {}

impl std::fmt::Debug for Package {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.id)
    }
}
