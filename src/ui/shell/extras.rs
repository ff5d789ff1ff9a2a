//! Fetching what the explorer can open without.

use futures::FutureExt;
use futures::future::{LocalBoxFuture, try_join, try_join_all, try_join4, try_join5};
use wasm_split_helpers::SplitLoaderError;

use crate::circuit::draw::PATCHER;
use crate::families;
use crate::on_demand::{OnDemand, on_demand};
use crate::package::in_link::PACKING;
use crate::package::{CHANGER, SCENE_READER, built_in, fetch_delays};
use crate::ui::prelude::*;
use crate::ui::state::extras::Extras;
use crate::ui::{explorer, pages, panels, probe, program, workshop};

const CODE: OnDemand<Extras> = on_demand!(extras, Extras, code());

/// The styles that only the extras use come with them. Those in `static/index.html` come first.
const STYLES: &str = concat!(
    include_str!("../../../style/probe.css"),
    include_str!("../../../style/workshop.css"),
    include_str!("../../../style/pages.css"),
    include_str!("../../../style/figures.css"),
    include_str!("../../../style/classroom.css"),
    include_str!("../../../style/rewiring.css"),
    include_str!("../../../style/program.css"),
);

fn add_styles() -> Option<()> {
    let style = document().create_element("style").ok()?;
    style.set_text_content(Some(STYLES));
    document().head()?.append_child(&style).ok().map(drop)
}

fn code() -> Extras {
    add_styles();
    Extras {
        install: || {
            workshop::install();
            program::install();
        },
        panel: panels::panel,
        free_running: panels::free_running,
        locator: explorer::locator_contents,
        chip_details: explorer::chip_details,
        help: super::help::contents,
        mark_terms,
        own_scene: |named| program::scene(&named).unwrap_or_else(|| workshop::scene(named)),
        saved_scenes: workshop::saved_scenes,
        open_saved_scene: workshop::open_saved_scene,
        page: pages::page,
        turn_page: pages::turn_page,
        step_tour: pages::step_tour,
        tour_overlay: pages::tour_overlay,
        search: pages::finder,
        why_tab: || probe::why_tab().into_any(),
        analyser_tab: || probe::analyser_tab().into_any(),
        repair_tab: probe::repair_tab,
        probe_inspector: || probe::inspector().into_any(),
        rewiring_overlay: probe::rewiring_overlay,
        joypad: program::joypad,
        joypad_key: program::key,
        record_keys: program::record_keys,
        edit_tab: workshop::edit_tab,
        edit_overlay: || workshop::monitor_overlay().into_any(),
        open_dialog: workshop::open_dialog,
        export_dialog: || workshop::export_dialog(explorer::copy_in_full).into_any(),
        scenes_dialog: || workshop::scenes_dialog().into_any(),
    }
}

pub fn fetch() -> LocalBoxFuture<'static, Result<Extras, SplitLoaderError>> {
    let boards = built_in::FOLDERS.iter().flat_map(|folder| [folder.circuit, folder.rest]);
    let boards = try_join_all(boards.map(|files| (files.fetch)()));
    let panels = try_join_all(panels::FAMILIES.map(|(_, panels)| (panels.fetch)()));
    let programs = try_join_all(families::ALL.iter().filter_map(|family| Some((family.programs()?.fetch)())));
    let below = try_join5(programs, (SCENE_READER.fetch)(), (PACKING.fetch)(), (CHANGER.fetch)(), (PATCHER.fetch)());
    let below = try_join(below, fetch_delays());
    let fetched = try_join4((CODE.fetch)(), below, boards, panels);
    async { Ok(fetched.await?.0) }.boxed_local()
}
