//! Points the camera at the sheet. While it moves the browser only shifts and stretches what it has
//! already painted; the drawing is laid out at its new size once it rests.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, MouseEvent, ResizeObserver};

use super::gestures;
use crate::ui::explorer::camera::{COMFORTABLE, Camera, Pair};
use crate::ui::prelude::*;

const REST_MS: u32 = 140;
const ZOOM_STEP: f32 = 1.4;
/// Below these scales block captions take over from the small print, on any sheet and on a crowded one.
const FAR: f32 = 0.3;
const FAR_IF_CROWDED: f32 = 0.45;
/// A sheet with more symbols than this is crowded.
const CROWDED: usize = 70;

pub enum Move {
    In,
    Out,
    /// A second time, it changes between the circuit and the whole paper.
    Fit,
    Selection,
    Pan(Pair),
    /// By a factor, about a point of the browser's window.
    Zoom(f32, Pair),
}

struct Viewport {
    window: HtmlElement,
    paper: HtmlElement,
    shown: LiveSheet,
    camera: Camera,
    is_crowded: bool,
    laid_out_at: f32,
    resting: Option<Timeout>,
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
}

impl Drop for Viewport {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

thread_local! {
    static VIEWPORT: RefCell<Option<Viewport>> = const { RefCell::new(None) };
}

fn with<T>(action: impl FnOnce(&mut Viewport) -> T) -> Option<T> {
    VIEWPORT.with_borrow_mut(|viewport| viewport.as_mut().filter(|viewport| viewport.window.is_connected()).map(action))
}

fn size(element: &HtmlElement) -> Pair {
    [element.client_width() as f32, element.client_height() as f32]
}

pub fn install(window: HtmlElement, paper: HtmlElement, sheet: SheetId, selection: Memo<Selection>) {
    // These two make the browser lay the page out, so they come before the drawing is in it.
    paper.set_inner_html("");
    let room = size(&window);
    gestures::centre_scroll(&window);
    let shown = LiveSheet::mount(&paper, app().live, sheet, selection.into());
    let on_resize = Closure::<dyn Fn()>::new(|| _ = with(|view| view.point(view.camera.resized(size(&view.window)))));
    let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("a resize observer");
    observer.observe(&window);
    let camera = Camera::new(shown.bounds(), shown.circuit_bounds(), room);
    let is_crowded = app().live.board()[sheet].symbols.len() > CROWDED;
    let mut view = Viewport {
        window,
        paper,
        shown,
        camera,
        is_crowded,
        laid_out_at: 0.0,
        resting: None,
        observer,
        _on_resize: on_resize,
    };
    view.reveal(&selection.get());
    view.lay_out();
    VIEWPORT.set(Some(view));
    Effect::watch(|| app().reveal.track(), move |_, _, _| with(|view| view.reveal(&selection.get_untracked())), false);
}

pub fn pick(event: &MouseEvent) -> Option<Pick> {
    with(|view| view.shown.pick(event))
}

pub fn look(motion: Move) {
    with(|view| {
        let camera = view.camera;
        view.point(match motion {
            Move::In => camera.zoomed(ZOOM_STEP, camera.middle()),
            Move::Out => camera.zoomed(1.0 / ZOOM_STEP, camera.middle()),
            Move::Fit => camera.refitted(),
            Move::Selection => {
                let area = view.shown.bounds_of(&app().selection.get_untracked());
                area.map_or(camera, |area| camera.framing(area, 1.5 * COMFORTABLE))
            }
            Move::Pan(by) => camera.panned(by),
            Move::Zoom(factor, [x, y]) => {
                let corner = view.window.get_bounding_client_rect();
                camera.zoomed(factor, [x - corner.x() as f32, y - corner.y() as f32])
            }
        });
    });
}

impl Viewport {
    fn reveal(&mut self, selection: &Selection) {
        let Some(area) = self.shown.bounds_of(selection) else { return };
        let zooms = self.is_crowded || self.shown.shows_a_chip_of(selection);
        let too_small = zooms && self.camera.scale < 0.7 * COMFORTABLE;
        if too_small || !self.camera.sees(area) {
            self.point(self.camera.framing(area, if too_small { COMFORTABLE } else { self.camera.scale }));
        }
    }

    fn point(&mut self, camera: Camera) {
        self.camera = camera;
        self.transform();
        self.resting = (camera.scale != self.laid_out_at).then(|| Timeout::new(REST_MS, || _ = with(Self::lay_out)));
    }

    fn transform(&self) {
        let ([x, y], stretch) = (self.camera.offset.map(f32::round), self.camera.scale / self.laid_out_at);
        _ = self.paper.style().set_property("transform", &format!("translate({x}px, {y}px) scale({stretch})"));
    }

    fn lay_out(&mut self) {
        let Camera { sheet, scale, .. } = self.camera;
        self.laid_out_at = scale;
        for (side, length) in [("width", sheet.width), ("height", sheet.height)] {
            _ = self.paper.style().set_property(side, &format!("{}px", length * scale));
        }
        _ = self
            .shown
            .svg
            .class_list()
            .toggle_with_force("far", scale < if self.is_crowded { FAR_IF_CROWDED } else { FAR });
        self.transform();
    }
}
