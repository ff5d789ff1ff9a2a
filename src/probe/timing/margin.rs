//! How much time a path has. Boards clock their registers from many divided and gated clocks, so it is read from a
//! recording: from the clock that sends a change off to the first clock, from a later crystal edge, that stores it.

use super::route::Route;
use super::tracer::{Tracer, nanoseconds};
use crate::circuit::delays::{bits_of, stores};
use crate::circuit::netlist::PinRef;
use crate::circuit::sim::{Recording, Storage, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    /// In picoseconds: from clock to clock, and what the path leaves of that.
    pub allowed: i64,
    pub spare: i64,
    /// The crystal at which nothing would be left.
    pub fastest_hz: f64,
}

impl Margin {
    pub fn sentence(self) -> String {
        let (allowed, spare) = (nanoseconds(self.allowed), nanoseconds(self.spare));
        let verdict = if self.spare < 0 {
            format!("so it is {:.1} ns late", -spare)
        } else {
            format!("which leaves {spare:.1} ns")
        };
        format!(
            "Its clocks allow {allowed:.1} ns, {verdict}. It fits a crystal of up to {:.1} MHz.",
            (self.fastest_hz / 1e5).floor() / 10.0
        )
    }
}

impl Tracer {
    /// When a store took its data from a pin, and the crystal edge that each of those clocks stems from.
    fn takings(&self, recording: &Recording, end: PinRef) -> Vec<(u32, Time)> {
        let (mut takings, mut start) = (vec![], recording.start.clone());
        let storage = Storage::of(&mut start, &self.circuit.cells[end.symbol.index()]);
        for store in stores(self.board[end.symbol].unit).iter().filter(|store| store.data_pins >> end.pin & 1 == 1) {
            for (pin, net) in bits_of(store.control_pins).filter_map(|pin| Some((pin, self.net_at(end.symbol, pin)?))) {
                let takes = |&time: &Time| {
                    let now = self.pins(recording, end.symbol, store.control_pins, time);
                    let levels = [now ^ 1 << pin, now].map(|pins| Storage::of_pins(store.control, pins));
                    levels == [!store.is_clocked, store.is_clocked].map(|high| Some(high.into()))
                };
                // A shifter that loads on every fourth clock leaves its data four clocks.
                let is_read = |&time: &Time| {
                    let pins = self.pins(recording, end.symbol, u64::MAX, self.earlier(time, 1).unwrap_or(time));
                    let mut bits = store.data.iter().flat_map(|word| (0..word.width).map(move |bit| (word, bit)));
                    bits.any(|(word, bit)| storage.deciders(word, bit, pins).pins >> end.pin & 1 == 1)
                };
                let times = Self::flips(recording, net).filter(takes).filter(is_read);
                takings.extend(times.filter_map(|time| Some((self.origin(recording, net, time)?, time))));
            }
        }
        takings.sort();
        takings
    }

    /// The least that the path had in this recording. `None` unless both its ends were clocked there.
    pub fn margin(&self, recording: &Recording, route: &Route) -> Option<Margin> {
        let (first, takings) = (route.hops.first()?, self.takings(recording, route.end?.0));
        let mut departures = self.departures(recording, route);
        if departures.is_empty() {
            departures.extend(Self::flips(recording, first.net));
        }
        let margin = |time: Time| {
            let mut triggers = self.triggers(recording, first.net, time).into_iter();
            let trigger = triggers.find(|trigger| trigger.driver.symbol == first.symbol)?;
            let (sent, origin) =
                (if first.ticks == 0 { time } else { trigger.time }, self.origin(recording, first.net, time)?);
            let &(edge, taken) = takings.get(takings.partition_point(|taking| taking.0 <= origin))?;
            let allowed = self.ticks(taken) as i64 - self.ticks(sent) as i64;
            let spare = allowed - route.ticks() as i64;
            let shortest_edge = self.delays.edge_length as f64 - spare as f64 / f64::from(edge - origin);
            Some(Margin { allowed, spare, fastest_hz: 5e11 / shortest_edge.max(500.0) })
        };
        departures.into_iter().filter_map(margin).min_by_key(|margin| margin.spare)
    }
}
