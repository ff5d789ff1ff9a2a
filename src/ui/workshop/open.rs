//! Opening files: by picker, drop or paste.

use leptos::ev;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::browser::{self, Picked, copyable, picker};
use super::exhibit::{exhibit, is_capture};
use super::file_tools::with_every_board;
use super::library;
use super::own_scene::{self, open_scenes, still};
use crate::circuit::draw::is_routed;
use crate::files::import::{self, File, Fitting, Imported, Role, archive, board_folder, debugger_commands};
use crate::files::library::Kind;
use crate::files::library::scenes::retitled;
use crate::link::check_id;
use crate::on_demand::{OnDemand, on_demand};
use crate::package::in_link;
use crate::ui::prelude::*;
use crate::ui::program;

#[derive(Clone, Copy, Default)]
struct Opener {
    shown: RwSignal<bool>,
    outcome: RwSignal<Option<Result<Imported, String>>>,
}

fn opener() -> Opener {
    *global()
}

pub fn listen() {
    let exploring = || app().sheet.get_untracked().is_some();
    let has_files = |transfer: &web_sys::DataTransfer| transfer.types().includes(&"Files".into(), 0);
    window_event_listener(ev::dragover, move |event| {
        if event.data_transfer().is_some_and(|transfer| has_files(&transfer)) {
            event.prevent_default();
        }
    });
    window_event_listener(ev::drop, move |event| {
        let Some(transfer) = event.data_transfer().filter(has_files) else { return };
        event.prevent_default();
        let files = browser::dropped(&transfer);
        spawn_local(async { open(browser::read(files.await).await).await });
    });
    window_event_listener(ev::paste, move |event| {
        let Some(pasted) =
            event.unchecked_ref::<web_sys::ClipboardEvent>().clipboard_data().filter(|_| exploring() && !is_typing())
        else {
            return;
        };
        match browser::listed(pasted.files()) {
            files if files.is_empty() => open_text(pasted.get_data("text/plain").unwrap_or_default()),
            files => open_picked(files),
        }
    });
}

fn open_picked(picked: Vec<Picked>) {
    spawn_local(async { open(browser::read(picked).await).await });
}

fn open_text(text: String) {
    spawn_local(open(Ok(vec![File { name: "The pasted text".into(), bytes: (text + "\n").into() }])));
}

/// Goes to a board of the user's own. One that is opened again, after a change, stays on its sheet.
fn show_board(opened: Result<&'static Package, String>) {
    let board = match opened.and_then(check_id) {
        Ok(board) => board,
        Err(cause) => return send(Msg::Notify(format!("That board cannot be opened: {cause}."))),
    };
    let here = app().link.get_untracked();
    let same_sheet = here.board.filter(|old| old.id == board.id).and_then(|old| board.sheet(&old[here.sheet()?].name));
    opener().shown.set(false);
    let sheet = same_sheet.unwrap_or(SheetId(0));
    send(Msg::Go(Link::to(board, Page::Sheet(sheet))));
    if !is_routed(board, sheet) {
        let advice = "This sheet’s wires are missing or out of date, so its pins are joined by name. To draw the \
                      wires, run “spritescope route” on the folder.";
        send(Msg::Notify(advice.into()));
    }
    if in_link::packed(board).is_none() {
        send(Msg::Notify(format!("{} is too large for a link, so it is open only until you reload.", board.title)));
    }
    board.misfit_notice().into_iter().for_each(|notice| send(Msg::Notify(notice + ".")));
}

pub fn board_pickers(chosen: impl Fn() + Copy + 'static) -> impl IntoView {
    let take = move |picked: Vec<Picked>| {
        chosen();
        spawn_local(async {
            let (files, opener) = (browser::read(picked).await, with_every_board(BOARD_OPENER).await);
            opener.map_or_else(|cause| send(Msg::Notify(cause + ".")), |open| open(files));
        });
    };
    view! {
        <div class="row">{picker("Board folder", true, "", take)} {picker("Board zip", false, ".zip,.7z", take)}</div>
    }
}

type Open = fn(Result<Vec<File>, String>);
const ANY_OPENER: OnDemand<Open> = on_demand!(files, Open, open_anything);
const BOARD_OPENER: OnDemand<Open> = on_demand!(files, Open, open_board);

async fn open(files: Result<Vec<File>, String>) {
    let board = app().board.get_untracked();
    match with_every_board(ANY_OPENER).await {
        Ok(open) if app().board.get_untracked() == board => open(files),
        Ok(_) => send(Msg::Notify(format!("The files were not opened, because you left {} meanwhile.", board.title))),
        Err(cause) => send(Msg::Notify(cause + ".")),
    }
}

fn open_board(files: Result<Vec<File>, String>) {
    let missing = || Err("there is no board.json in it".into());
    show_board(files.and_then(|files| board_folder::open(&files).unwrap_or_else(missing)));
}

/// The one file, or the one cartridge in the one archive. A dump that is opened with others may have any name.
fn cartridge_among(files: &[File]) -> Option<File> {
    let [file] = files else { return None };
    let unpacked = archive::unpack(vec![file.clone()]).ok()?.entries.into_iter().map(|entry| entry.file);
    let cartridges: Vec<File> = unpacked.filter(program::is_cartridge).collect();
    <[File; 1]>::try_from(cartridges).ok().map(|[cartridge]| cartridge)
}

fn open_anything(files: Result<Vec<File>, String>) {
    if let Some(opened) = files.as_deref().ok().and_then(board_folder::open) {
        return show_board(opened);
    }
    if let Some(cartridge) = files.as_deref().ok().and_then(cartridge_among) {
        opener().shown.set(false);
        return program::insert(&cartridge).unwrap_or_else(|cause| send(Msg::Notify(cause)));
    }
    if app().sheet.get_untracked().is_none() {
        let advice =
            "That is not a board’s folder. To open a scene, a dump or ROMs, drop it on one of a board’s sheets.";
        return send(Msg::Notify(files.err().unwrap_or(advice.into())));
    }
    let files = match files {
        Ok(mut files) if files.len() == 1 && is_capture(&files[0]) => {
            opener().shown.set(false);
            return exhibit().show(files.remove(0));
        }
        files => files,
    };
    let outcome = files.and_then(|files| {
        let first = files.first().ok_or("That contained no files.")?;
        let board = import::board_for(&files).unwrap_or(app().board.get_untracked());
        // A dump cannot be laid over a program, which fills the memories itself.
        if untrack(program::is_running) {
            board.scenes().take(1).for_each(|(name, _)| send(Msg::ChooseScene(name)));
        }
        let (place, shown, name) = untrack(|| (own_scene::place(), still(), first.name.clone()));
        let files = files.into_iter().map(|file| (Role::Unstated, file)).collect();
        let imported = import::import(board, &retitled(shown.clone(), &name), Some(&place.base), files)?;
        let destination = open_scenes().write().import(&place, shown, board, imported.scene.clone());
        own_scene::switch_to(destination, Some(app().live.moment.get_untracked()));
        Ok(imported)
    });
    opener().outcome.set(Some(outcome));
    opener().shown.set(true);
}

pub fn button() -> impl IntoView {
    let Opener { shown, outcome } = opener();
    let show = move |_| {
        outcome.set(None);
        shown.set(true);
    };
    view! {
        <IconButton icon="open" label="Open your own files" on:click=show />
        <Dialog open=shown title="Open your own files">{extra(|extras| (extras.open_dialog)())}</Dialog>
    }
}

pub fn contents() -> AnyView {
    let (board, text) = (app().board.get_untracked(), RwSignal::new(String::new()));
    let outcome = || view! { <div role="status">{move || opener().outcome.get().map(report)}</div> };
    let Some(map) = board.family.map(|family| family.memory_map(&board.screen)) else {
        let advice = "This board runs free, so it takes no dumps or scenes. You can open it again after changing it, \
                      or open another board.";
        return view! { <div class="stack workshop-dialog">{outcome()} <p>{advice}</p> {board_pickers(|| ())}</div> }
            .into_any();
    };
    let command = |(what, command): (&str, String)| {
        view! {
            <p class="muted">"For " {what.to_string()} ":"</p>
            {copyable("Debugger command", command)}
        }
    };
    let reopen = untrack(|| library::items(Kind::Scene(&board.id))).into_iter().next().map(|last| {
        let reopen = move |_| {
            own_scene::open(&last);
            opener().shown.set(false);
        };
        view! { <button on:click=reopen>"Reopen your last scene"</button> }
    });
    view! {
        <div class="stack workshop-dialog">
            {outcome()}
            <p hidden=board.programs().is_err()>"Open a cartridge’s .gb file to play it on the simulated gates."</p>
            <p>{map.takes} ". You can also drop or paste them anywhere. Nothing leaves this computer."</p>
            <div class="row">
                {picker("Choose files", false, "", open_picked)} {picker("Choose a folder", true, "", open_picked)}
                {reopen}
            </div>
            <h3>"Or paste hex"</h3>
            <textarea
                rows="3"
                aria-label="Hex text"
                placeholder="MAME dump, xxd, hexdump -C or bare bytes"
                bind:value=text
            >
            </textarea>
            <div>
                <button
                    disabled=move || text.read().trim().is_empty()
                    on:click=move |_| open_text(text.get_untracked())
                >
                    "Read the text"
                </button>
            </div>
            <h3>"From MAME"</h3>
            <p>
                "Start it with " <code>"-debug"</code>
                ", stop on the scene, and copy this into the debugger. Its numbers are hex."
            </p>
            {debugger_commands(map).into_iter().map(command).collect_view()}
        </div>
    }
    .into_any()
}

fn report(outcome: Result<Imported, String>) -> AnyView {
    let Imported { notes, warnings, fittings, .. } = match outcome {
        Ok(imported) => imported,
        Err(cause) => {
            return view! { <div class="outcome refused"><p>{cause}</p><p>"The scene is as it was."</p></div> }
                .into_any();
        }
    };
    let row = |Fitting { socket, file, by_checksum }| {
        view! {
            <tr>
                <td class="mono">{socket}</td>
                <td>{file}</td>
                <td>{if by_checksum { "CRC32" } else { "name only" }}</td>
            </tr>
        }
    };
    let sockets = (!fittings.is_empty()).then(|| {
        view! {
            <table class="data">
                <thead><tr><th>"Socket"</th><th>"File"</th><th>"Known by"</th></tr></thead>
                <tbody>{fittings.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
    });
    let lines = notes.into_iter().chain(warnings).map(|line| view! { <p>{line}</p> }).collect_view();
    let heading = view! { <p><b>"Loaded."</b> " This is now one of your scenes."</p> };
    view! { <div class="outcome">{heading} {lines} {sockets}</div> }.into_any()
}
