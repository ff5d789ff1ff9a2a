//! Keeps the words on a drawing right for its size, its highlight and the moment.
//! Only the groups whose labels change are touched.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use web_sys::Element;

use super::drawn::{Drawn, elements, parse};
use crate::bench::LineRecording;
use crate::circuit::draw::Drawing;
use crate::circuit::draw::lettering::{Detail, Highlight, Label, Lettering, Owner, Value, View};
use crate::circuit::sim::{Level, Recording, Time};
use crate::ui::components::level::hex;
use crate::ui::state::prelude::*;

pub struct Words {
    drawn: Rc<Drawn>,
    view: Option<View>,
    /// Print and exports get every word, whatever the view.
    is_full: bool,
    highlight: Highlight,
    moment: Option<(Arc<LineRecording>, Time)>,
    written: BTreeMap<Owner, Written>,
    closed: BTreeSet<usize>,
}

struct Written {
    labels: Vec<Label>,
    group: Element,
    /// Each live value's element, and what it says.
    values: Vec<(Element, String)>,
}

impl Words {
    /// Writes nothing until it is given a view.
    pub fn new(drawn: Rc<Drawn>, highlight: Highlight) -> Self {
        let (written, closed) = (BTreeMap::new(), BTreeSet::new());
        Self { drawn, view: None, is_full: false, highlight, moment: None, written, closed }
    }

    pub fn set_view(&mut self, view: View) {
        if self.view.replace(view) != Some(view) {
            self.write();
        }
    }

    pub fn set_full(&mut self, is_full: bool) {
        if std::mem::replace(&mut self.is_full, is_full) != is_full {
            self.write();
        }
    }

    pub fn set_highlight(&mut self, highlight: Highlight) {
        if self.highlight != highlight {
            self.highlight = highlight;
            self.write();
        }
    }

    pub fn set_moment(&mut self, line: Option<Arc<LineRecording>>, time: Time) {
        self.moment = line.map(|line| (line, time));
        self.write_values();
    }

    fn write(&mut self) {
        let Drawn { drawing, svg, groups } = &*self.drawn;
        let (Lettering { mut labels, closed }, detail) = match self.view {
            _ if self.is_full => (Lettering::full(drawing), Detail::Closest),
            Some(view) => (Lettering::for_screen(drawing, view, &self.highlight), view.detail()),
            None => return,
        };
        for other in [Detail::Far, Detail::Closer, Detail::Closest] {
            _ = svg.class_list().toggle_with_force(other.class(), other == detail);
        }
        for block in self.closed.symmetric_difference(&closed) {
            if let Some(cells) = groups.get(&Owner::Cells(*block)) {
                _ = cells.class_list().toggle_with_force("closed", closed.contains(block));
            }
        }
        self.closed = closed;

        self.written.retain(|owner, written| {
            let stands = labels.get(owner) == Some(&written.labels);
            if stands {
                drop(labels.remove(owner))
            } else {
                written.group.remove()
            };
            stands
        });
        let markup: String = labels.values().map(|labels| drawing.labels_svg(labels)).collect();
        let holder = parse(&format!("<svg>{markup}</svg>"));
        let mut slots = elements(&holder, "[data-value]");
        for ((owner, labels), group) in labels.into_iter().zip(elements(&holder, ".labels")) {
            let count = labels.iter().filter(|label| label.value.is_some()).count();
            let values = slots.by_ref().take(count).map(|slot| (slot, String::new())).collect();
            _ = groups[&owner].append_child(&group);
            self.written.insert(owner, Written { labels, group, values });
        }
        self.write_values();
    }

    fn write_values(&mut self) {
        for Written { labels, values, .. } in self.written.values_mut() {
            for ((_, value), (element, shown)) in labels.iter().filter_map(|label| label.value.as_ref()).zip(values) {
                let moment = self.moment.as_ref();
                let text = moment.map(|(line, time)| read(&self.drawn.drawing, value, &line.recording, *time));
                let text = text.unwrap_or_default();
                if *shown != text {
                    element.set_text_content(Some(&text));
                    *shown = text;
                }
            }
        }
    }
}

fn read(drawing: &Drawing, value: &Value, recording: &Recording, time: Time) -> String {
    match value {
        // A chip that has let go of a bus does not show what others put on it.
        Value::Outputs(symbol, _) if recording.is_switched_off(&drawing.placement.board[*symbol], time) => "off".into(),
        Value::Outputs(_, nets) | Value::Bus(nets) => {
            let floats = nets.iter().all(|&net| recording.level(net, time) == Level::FloatingHigh);
            if floats { "Z".into() } else { hex(recording.word(nets, time), nets.len()) }
        }
        Value::Readings { block, which } => {
            drawing.placement.blocks[*block].read(which.clone(), |nets| recording.word(nets, time))
        }
    }
}
