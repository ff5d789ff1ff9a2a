//! Where on the die each value is read.

use std::ops::Range;

use crate::bench::LineRecording;
use crate::circuit::netlist::{Board, ChipId, NetId, SymbolId};
use crate::circuit::sim::Time;
use crate::families::dmg::format::SLOTS;
use crate::probe::runs::spans;

/// The nets that carry one value, least significant first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tap {
    pub nets: Vec<NetId>,
    /// The nets carry the value's complement.
    inverted: bool,
}

impl Tap {
    /// The value once half dot `half` has settled.
    pub fn at(&self, line: &LineRecording, half: u32) -> u8 {
        self.at_time(line, line.at_half(half))
    }

    pub fn at_time(&self, line: &LineRecording, time: Time) -> u8 {
        let levels = line.recording.word(&self.nets, time);
        (if self.inverted { levels ^ ((1 << self.nets.len()) - 1) } else { levels }) as u8
    }

    pub fn is_set(&self, line: &LineRecording, half: u32) -> bool {
        self.at(line, half) != 0
    }

    /// The runs of half dots, among the first `halves`, in which the value is not 0.
    pub fn spans(&self, line: &LineRecording, halves: u32) -> Vec<Range<u32>> {
        spans((0..halves).filter(|&half| self.is_set(line, half)))
    }

    /// The cell behind each bit.
    pub fn cells(&self, board: &Board) -> Vec<ChipId> {
        self.nets.iter().map(|&net| board[board.driver(net).symbol].chip).collect()
    }

    pub fn bit(&self, bit: usize) -> Self {
        Self { nets: vec![self.nets[bit]], inverted: self.inverted }
    }

    fn complement(self) -> Self {
        Self { inverted: !self.inverted, ..self }
    }
}

/// One of the ten slots of the sprite store.
#[derive(Clone, Debug)]
pub struct SlotTaps {
    pub index: Tap,
    pub row: Tap,
    /// As stored: the complement of X.
    pub not_x: Tap,
    pub written: Tap,
    pub matched: Tap,
    /// It has won the priority chain, and drives the index and row buses.
    pub selected: Tap,
    pub fetched: Tap,
}

#[derive(Clone, Debug)]
pub struct Taps {
    /// Half dots in a line.
    pub halves: u32,
    pub running: Tap,
    pub ly: Tap,
    pub px: Tap,
    pub blanking: Tap,
    pub scanning: Tap,
    pub drawing: Tap,
    /// The scan counter.
    pub addressed: Tap,
    /// Both are 1 while an entry is judged.
    pub judging: Tap,
    /// The number of the entry being judged or fetched.
    pub index: Tap,
    /// The two bytes last read from OAM: Y and X in the scan, tile and attributes in a fetch.
    pub even_byte: Tap,
    pub odd_byte: Tap,
    pub y_match: Tap,
    pub care: Tap,
    pub slot_count: Tap,
    pub slots: Vec<SlotTaps>,
    pub fefy: Tap,
    pub fove: Tap,
    pub fepo: Tap,
    /// The pixel clock, which rests at 1.
    pub sacu: Tap,
    pub fetching: Tap,
    pub first_tile_done: Tap,
    pub fine_scrolling: Tap,
    pub window_starting: Tap,
    pub loading: Tap,
    /// The fetched row, waiting to be loaded: bit plane 0, then 1.
    pub held: [Tap; 2],
    /// Bit plane 0 (plane B), then 1 (plane A). In every pipe, bit 7 is the stage that leaves next.
    pub planes: [Tap; 2],
    pub palettes: Tap,
    pub priorities: Tap,
    pub load_gates: Tap,
    pub background: Tap,
    pub object_wins: Tap,
    pub shade: Tap,
}

impl Taps {
    pub fn new(board: &Board) -> Result<Self, String> {
        let tap = |names: &str| board.bus(names).map(|nets| Tap { nets, inverted: false });
        let low = |names: &str| tap(names).map(Tap::complement);
        Ok(Self {
            halves: 2 * board.timing.dots,
            running: tap("ppu_reset_n")?,
            ly: tap("v0..7")?,
            px: tap("h0..7")?,
            blanking: tap("mode1")?,
            scanning: tap("oam_parsing")?,
            drawing: tap("mode3")?,
            addressed: tap("oam_parse_a2..7")?,
            judging: tap("xoce,ceha")?,
            index: tap("oam_render_a2..7")?,
            even_byte: tap("xuso_n,xegu_n,yjex_n,xyju_n,ybog_n,wyso_n,xote_n,yzab_n")?,
            odd_byte: tap("ylor_n,zyty_n,zyve_n,zezy_n,sprite_palette,sprite_x_flip,sprite_y_flip,sprite_priority")?,
            y_match: tap("sprite_y_match")?,
            care: tap("care")?,
            slot_count: tap("bese,cuxy,bego,dybe")?,
            slots: (0..SLOTS).map(|slot| SlotTaps::new(board, slot)).collect::<Result<_, _>>()?,
            fefy: tap("fefy")?,
            fove: tap("fove")?,
            fepo: tap("sprite_x_match")?,
            sacu: tap("clkpipe")?,
            fetching: tap("taka")?,
            first_tile_done: tap("poky")?,
            fine_scrolling: tap("roxy")?,
            window_starting: tap("rydy")?,
            loading: tap("wuty")?,
            held: [tap("rewo,peba,mofo,pudu,saja,suny,semo,sega")?, tap("pefo,roka,mytu,ramu,sele,suto,rama,rydu")?],
            planes: [tap("sprite_px_b0..7")?, tap("sprite_px_a0..7")?],
            palettes: tap("rugo,sata,rosa,somy,palu,nuke,moda,sprite_px_palette")?,
            priorities: tap("vezo,wuru,vosa,wyfu,xete,woda,vumo,sprite_px_priority")?,
            load_gates: tap("sprite_on0..7")?,
            background: tap("rajy,tade")?,
            object_wins: tap("poka")?,
            shade: low("remy,ravo")?,
        })
    }
}

const MATCH_GATES: [&str; SLOTS] = ["ydug", "dydu", "dego", "yloz", "xage", "egom", "ybez", "dyka", "efyl", "ygem"];
const FETCHED_FLAGS: [&str; SLOTS] = ["eboj", "cedy", "egav", "gota", "xudy", "wafy", "womy", "wapo", "exuq", "fono"];

impl SlotTaps {
    /// The latches are found by following the slot's strobes, which spares a list of 180 names.
    fn new(board: &Board, slot: usize) -> Result<Self, String> {
        let tap = |name: &str| board.bus(name).map(|nets| Tap { nets, inverted: false });
        let (selected, written) = (tap(&format!("sprite_sel{slot}"))?, tap(&format!("save_sprite_x{slot}"))?);
        let on =
            |symbol: SymbolId, port: &str| board[symbol].pins[usize::from(board[symbol].unit.port(port)?.first)].net();
        // For each net of `bus`: of the cell that has it on `known` and is worked by `strobe`, the net on `wanted`.
        let follow = |strobe: &Tap, bus: &str, known: &str, wanted: &str| -> Result<Tap, String> {
            let cells = || board[strobe.nets[0]].loads.iter().map(|pin| pin.symbol);
            let across = |net: NetId| {
                let found = cells().find(|&cell| on(cell, known) == Some(net)).and_then(|cell| on(cell, wanted));
                found.ok_or_else(|| format!("slot {slot} has no cell on {}", board[net].name))
            };
            Ok(Tap { nets: board.bus(bus)?.into_iter().map(across).collect::<Result<_, _>>()?, inverted: false })
        };
        Ok(Self {
            index: follow(&selected, "oam_render_a2..7", "y", "in")?.complement(),
            // The row bus itself is inverted, so the latches' inverted outputs give the true row.
            row: follow(&selected, "sprite_y_store0..3", "y", "in")?,
            not_x: follow(&written, "sprite_x0..7_n", "d", "q")?,
            matched: tap(MATCH_GATES[slot])?.complement(),
            fetched: tap(FETCHED_FLAGS[slot])?,
            selected: selected.complement(),
            written,
        })
    }
}
