//! Pixels on a canvas.

use leptos::html;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::bench::Picture;
use crate::ui::state::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

/// Scaled by CSS, with square pixels.
#[component]
pub fn Pixels(#[prop(into)] image: Signal<Option<Image>>, #[prop(into)] label: Signal<String>) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    Effect::new(move |_| {
        let canvas = canvas.get()?;
        image.with(|image| match image {
            Some(image) => paint(&canvas, image),
            None => context(&canvas).map(|pen| pen.clear_rect(0.0, 0.0, canvas.width().into(), canvas.height().into())),
        })
    });
    view! { <canvas class="pixels" node_ref=canvas role="img" aria-label=label /> }
}

fn context(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    canvas.get_context("2d").ok()?.map(JsCast::unchecked_into)
}

fn paint(canvas: &HtmlCanvasElement, image: &Image) -> Option<()> {
    let (width, height) = (image.width as u32, image.height as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let data = ImageData::new_with_u8_clamped_array_and_sh(Clamped(&image.rgba), width, height).ok()?;
    context(canvas)?.put_image_data(&data, 0.0, 0.0).ok()
}

/// A picture in the scene's colours. Children cover it, and turn with it.
#[component]
pub fn PictureCanvas(
    #[prop(into)] setup: Signal<Setup>,
    #[prop(into)] picture: Signal<Option<Picture>>,
    #[prop(optional, into)] upright: Signal<bool>,
    #[prop(into)] label: Signal<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let image = Signal::derive(move || {
        let (setup, picture) = (setup.get(), picture.get()?);
        Some(Image { width: picture.width, height: picture.height, rgba: picture.rgba(setup.rig(), &setup.scene) })
    });
    let shape = move || {
        let screen = setup.with(Setup::screen);
        format!("--columns:{};--rows:{}", screen.width, screen.lines.len())
    };
    view! {
        <div class="screen" class:upright=upright style=shape>
            <div class="raster"><Pixels image label /> {children.map(|children| children())}</div>
        </div>
    }
}
