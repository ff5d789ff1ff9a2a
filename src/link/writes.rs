//! A timed write, as links and the command line write it: `72:100:SCX=8`.

use crate::bench::scene::TimedWrite;
use crate::files::import::parse_register;
use crate::package::Package;

pub fn parse_write(board: &Package, text: &str) -> Result<TimedWrite, String> {
    let misspelt = || format!("write it as LINE:DOT:REG=VALUE, such as 72:100:SCX=8, not “{text}”");
    let &[line, dot, setting] = text.split(':').collect::<Vec<&str>>().as_slice() else { return Err(misspelt()) };
    let time = line.trim().parse().ok().zip(dot.trim().parse().ok()).ok_or_else(misspelt)?;
    board.timed_write((time, parse_register(setting).map_err(|_| misspelt())?))
}

pub(super) fn write_text((line, dot): (u32, u32), (name, value): &(String, u32)) -> String {
    format!("{line}:{dot}:{name}={value}")
}
