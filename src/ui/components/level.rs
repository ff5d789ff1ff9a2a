//! Logic levels and bus values, as they are shown.

use crate::circuit::sim::Level;
use crate::ui::state::prelude::*;

/// The class that the stylesheets know it by.
pub fn level_class(level: Level) -> &'static str {
    match level {
        Level::Low => "low",
        Level::High | Level::PulledHigh => "high",
        Level::FloatingLow | Level::FloatingHigh => "floating",
        Level::Contested => "contested",
    }
}

pub fn level_word(level: Level) -> &'static str {
    match level {
        Level::Low => "low",
        Level::High => "high",
        Level::PulledHigh => "pulled high",
        Level::FloatingLow => "floating, read as low",
        Level::FloatingHigh => "floating, read as high",
        Level::Contested => "driven both ways, read as low",
    }
}

pub fn hex(value: u32, bits: usize) -> String {
    format!("${value:0digits$X}", digits = bits.div_ceil(4))
}

#[component]
pub fn LevelBadge(#[prop(into)] level: Signal<Option<Level>>) -> impl IntoView {
    let level = Memo::new(move |_| level.get());
    let class = move || format!("level {}", level.get().map_or("", level_class));
    let word = move || level.get().map_or("not known yet", level_word);
    let digit = move || level.get().map_or("·", |level| if level.is_high() { "1" } else { "0" });
    view! { <span class=class role="img" aria-label=word title=word>{digit}</span> }
}
