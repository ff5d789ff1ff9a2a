//! Which nets a capture's channels are on.

use crate::circuit::netlist::{Board, NetId};
use crate::probe::analyser::Signal;

/// For each channel, its nets with the least significant first, or none if it is left out. `map` has items of the
/// form `CHANNEL=NET`. With `is_ours`, the names are known to be the board's.
pub fn assign(board: &Board, names: &[String], map: &[String], is_ours: bool) -> Result<Vec<Vec<NetId>>, String> {
    // An analyser calls its channels D0 to D7 until it is told otherwise, and so does a board its data bus.
    let goes_by_name = |name: &str| is_ours || !is_stock_name(name) || map.is_empty() && names.len() > 32;
    let own = |name: &String| goes_by_name(name).then(|| by_name(board, name)).flatten().unwrap_or_default();
    let mut nets: Vec<Vec<NetId>> = names.iter().map(own).collect();
    for item in map {
        let (channel, target) = item.split_once('=').ok_or_else(|| format!("write “{item}” as CHANNEL=NET"))?;
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(channel.trim()));
        let index = found.ok_or_else(|| format!("has no channel “{channel}”; it has {}", listed(names)))?;
        nets[index] = if target.trim().is_empty() { vec![] } else { Signal::parse(board, target)?.nets };
    }
    if nets.iter().all(Vec::is_empty) {
        let names = listed(names);
        return Err(format!("has no channel that is named after a net or a pin; map its channels to nets: {names}"));
    }
    Ok(nets)
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 20;
    names[..names.len().min(MOST)].join(", ") + if names.len() > MOST { " and more" } else { "" }
}

fn is_stock_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem != name && ["", "d", "ch", "channel"].contains(&stem.trim().to_lowercase().as_str())
}

/// Also as a VCD or Verilog has to spell it: `2E_8`, `DF0_7`, `DF[3]` or `MATCH_n`.
fn by_name(board: &Board, name: &str) -> Option<Vec<NetId>> {
    let name = name.trim_start_matches(['\\', '\'']).replace(['[', ']'], "");
    let port = name.strip_prefix("i_").or(name.strip_prefix("o_")).unwrap_or(&name).trim_start_matches('_');
    let with = |joint: &str| port.rsplit_once('_').map(|(before, after)| format!("{before}{joint}{after}"));
    let inverted = port.strip_suffix("_n").or(port.strip_suffix("_N")).map(|stem| format!("/{stem}"));
    let spellings = [Some(name.clone()), Some(port.into()), inverted, with("."), with("..")];
    spellings.into_iter().flatten().find_map(|spelling| Signal::parse(board, &spelling).ok()).map(|signal| signal.nets)
}
