//! The chosen record's picture: choosing another, painting it, importing a sheet, and its colours.

use leptos::task::spawn_local;
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent};

use super::browser::{self, Picked, picker};
use super::editing::{editing, format};
use super::file_tools::{FileTools, file_tools};
use super::own_scene::still;
use super::record::set_record;
use crate::bench::scene::Scene;
use crate::bench::scene::editing::{Record, stroke};
use crate::files::image::read_png;
use crate::files::import::palette;
use crate::ui::prelude::*;

/// Pictures to a row of the chooser.
const COLUMNS: usize = 32;

/// The cell of a grid that a pointer is over, counting on past the grid's edges.
fn cell_under(event: &MouseEvent, cells: [usize; 2]) -> [i32; 2] {
    let frame = event_target::<Element>(event).get_bounding_client_rect();
    let shares = [
        (f64::from(event.client_x()) - frame.x()) / frame.width(),
        (f64::from(event.client_y()) - frame.y()) / frame.height(),
    ];
    [0, 1].map(|axis| (shares[axis] * cells[axis] as f64).floor() as i32)
}

fn within(cell: [i32; 2], cells: [usize; 2]) -> Option<[usize; 2]> {
    (0..2).all(|axis| (0..cells[axis] as i32).contains(&cell[axis])).then(|| cell.map(|index| index as usize))
}

pub fn panel(scene: Memo<Scene>) -> impl IntoView {
    let (editing, format) = (editing(), format());
    let record = Memo::new(move |_| editing.record(&scene.read()));
    let (pen, cursor, choosing) = (RwSignal::new(1u8), RwSignal::new([0usize; 2]), RwSignal::new(false));
    // Where the pointer last was, during a stroke.
    let brush: StoredValue<Option<[i32; 2]>> = StoredValue::new(None);

    let dab = move |scene: &mut Scene, [x, y]: [usize; 2]| {
        format.paint(scene, format.picture(record.get_untracked()), x, y, pen.get_untracked());
    };
    let drag = move |event: PointerEvent| {
        let Some(from) = brush.get_value() else { return };
        let to = cell_under(&event, [format.side; 2]);
        brush.set_value(Some(to));
        let cells: Vec<[usize; 2]> = stroke(from, to).filter_map(|cell| within(cell, [format.side; 2])).collect();
        if let Some(&last) = cells.last() {
            cursor.set(last);
            editing.preview(|scene| cells.iter().for_each(|&cell| dab(scene, cell)));
        }
    };
    let press = move |event: PointerEvent| {
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        brush.set_value(Some(cell_under(&event, [format.side; 2])));
        drag(event);
    };
    let release = move |_| {
        brush.set_value(None);
        editing.finish();
    };
    let key = move |event: KeyboardEvent| {
        let step = |axis: usize, by: usize| cursor.update(|cursor| cursor[axis] = (cursor[axis] + by) % format.side);
        match event.key().as_str() {
            "ArrowRight" => step(0, 1),
            "ArrowLeft" => step(0, format.side - 1),
            "ArrowDown" => step(1, 1),
            "ArrowUp" => step(1, format.side - 1),
            " " | "Enter" => editing.edit(|scene| dab(scene, cursor.get_untracked())),
            _ => return,
        }
        event.prevent_default();
    };

    let css = move |pen: u8| {
        format.colour(&scene.read(), record.get(), pen).map(|colour| format!("#{}", hex::encode(colour)))
    };
    let swatch = move |number: u8| {
        let label = if number == format.clear_pen { format!("Pen {number}, clear") } else { format!("Pen {number}") };
        view! {
            <button
                title=label.clone()
                aria-label=label
                aria-pressed=move || (pen.get() == number).to_string()
                style:background=move || css(number)
                on:click=move |_| pen.set(number)
            >
            </button>
        }
    };
    let recolour = move |event| {
        let Some(colour) = palette::colour(&event_target_value(&event)) else { return };
        editing.edit(|scene| {
            let entry = (format.palette_entry)(scene, record.get_untracked(), pen.get_untracked());
            scene.palette[entry] = colour;
        });
    };
    let import_sheet = change_by_file(move |scene, file, _| {
        let (width, rgba) = read_png(file)?;
        format
            .paint_sheet(scene, untrack(|| editing.record(scene)), width, &rgba)
            .map(|count| format!("{count} pictures were imported"))
    });
    let load_palette = change_by_file(|scene, file, tools| {
        let board = app().board.get_untracked();
        let as_dump = board.family.and_then(|family| (family.memory_map(&board.screen).read_palette)(file));
        let colours = (tools.read_palette)(file, scene.palette.len(), as_dump)?;
        scene.palette[..colours.len()].copy_from_slice(&colours);
        Ok(format!("{} colours were loaded", colours.len()))
    });
    view! {
        <section class="panel painter stack" style=format!("--side:{}", format.side)>
            <h3>
                "Picture " {move || format.picture(record.get())}
                {move || (format.picture(record.get()) >= format.pictures).then_some(": no ROM there")}
            </h3>
            <div class="row">
                <div
                    class="easel" tabindex="0" role="application"
                    aria-label="Paint here. The arrow keys move the pen, and Space paints."
                    on:pointerdown=press on:pointermove=drag on:lostpointercapture=release on:keydown=key
                >
                    <Pixels image=Memo::new(move |_| Some(picture(&scene.read(), record.get()))) label="The picture" />
                    <i style=move || format!("--x:{};--y:{}", cursor.get()[0], cursor.get()[1])></i>
                </div>
                <div class="stack">
                    <div class="pens" role="group" aria-label="Pen">{(0..format.pens).map(swatch).collect_view()}</div>
                    <label class="row">
                        "Colour"
                        <input
                            type="color"
                            disabled=move || pen.get() == format.clear_pen
                            prop:value=move || css(pen.get()).unwrap_or("#000000".into())
                            on:change=recolour
                        />
                    </label>
                </div>
            </div>
            <div class="row">
                <button on:click=move |_| choosing.set(true)>"Choose…"</button>
                {picker("Import PNG", false, "image/png", import_sheet)}
                {picker("Load palette", false, ".pal,.gpl,.hex,.txt,.bin", load_palette)}
            </div>
            <Dialog open=choosing title="Choose a picture">
                {untrack(|| chooser(&scene.read(), record.get(), choosing))}
            </Dialog>
        </section>
    }
}

/// Applies a chosen file to a copy of the scene, so that a bad one changes nothing.
fn change_by_file(
    change: impl Fn(&mut Scene, &[u8], FileTools) -> Result<String, String> + Copy + 'static,
) -> impl Fn(Vec<Picked>) {
    move |picked| {
        spawn_local(async move {
            let tools = file_tools().await;
            let outcome = browser::read(picked).await.and_then(|files| {
                let (file, mut changed) = (files.first().ok_or("No file was chosen")?, untrack(still));
                let outcome =
                    change(&mut changed, &file.bytes, tools?).map_err(|cause| format!("{}: {cause}", file.name))?;
                editing().load(|scene| (scene.regions, scene.palette) = (changed.regions, changed.palette));
                Ok(format!("{}: {outcome}", file.name))
            });
            send(Msg::Notify(outcome.unwrap_or_else(|cause| cause + ". The scene is as it was") + "."));
        });
    }
}

fn chooser(scene: &Scene, record: Record, open: RwSignal<bool>) -> impl IntoView + use<> {
    let format = format();
    let (side, rows) = (format.side, usize::from(format.pictures) / COLUMNS);
    let pictures: Vec<Image> =
        (0..format.pictures).map(|number| picture(scene, format.with_picture(record, number))).collect();
    let lines = pictures.chunks(COLUMNS).flat_map(|row| {
        (0..side).flat_map(move |y| row.iter().flat_map(move |picture| &picture.rgba[4 * side * y..][..4 * side]))
    });
    let sheet = Image { width: COLUMNS * side, height: rows * side, rgba: lines.copied().collect() };
    let choose = move |event: MouseEvent| {
        if let Some([column, row]) = within(cell_under(&event, [COLUMNS, rows]), [COLUMNS, rows]) {
            set_record(format.with_picture(record, (row * COLUMNS + column) as u16));
            open.set(false);
        }
    };
    view! {
        <div class="chooser" on:click=choose><Pixels image=Some(sheet) label="Every picture, 32 to a row" /></div>
        <p class="muted">"Click one, or type its number in the record."</p>
    }
}

/// A record's picture as it is stored, in the record's colours.
pub fn picture(scene: &Scene, record: Record) -> Image {
    let format = format();
    let pixel = |index: usize| {
        format.colour(
            scene,
            record,
            format.pen(scene, format.picture(record), index % format.side, index / format.side),
        )
    };
    let rgba = (0..format.side * format.side)
        .flat_map(|index| pixel(index).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    Image { width: format.side, height: format.side, rgba: rgba.collect() }
}
