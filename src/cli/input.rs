//! The options that say what to simulate.

use std::path::PathBuf;
use std::sync::Arc;

use super::Outcome;
use crate::bench::{Session, rig};
use crate::netlist::{Board, builtin, builtin_ids};
use crate::scene::{self, Scene};
use crate::sim::{Circuit, Fault};

pub fn parse_board(id: &str) -> Result<&'static Board, String> {
    builtin(id).ok_or_else(|| format!("the boards are {}", builtin_ids().join(", ")))
}

#[derive(clap::Args)]
pub struct Input {
    /// commando, gng or dmg
    #[arg(long, value_parser = parse_board)]
    pub board: &'static Board,
    /// A built-in scene's name, or a scene file
    #[arg(long, value_name = "NAME|FILE")]
    scene: Option<String>,
    /// An object table
    #[arg(long, value_name = "FILE")]
    objects: Option<PathBuf>,
    /// Graphics ROMs or VRAM; may be repeated
    #[arg(long, value_name = "FILE|DIR")]
    graphics: Vec<PathBuf>,
    /// The background's tile map
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// Turn the screen flip on
    #[arg(long)]
    flip: bool,
    /// Set a register, in decimal or 0x hex; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    reg: Vec<String>,
    /// net:NAME=0|1, CHIP.PIN=0|1, CHIP=dead or bridge:NET+NET; may be repeated
    #[arg(long)]
    fault: Vec<String>,
}

impl Input {
    pub fn session(&self) -> Outcome<Session> {
        let faults: Vec<Fault> =
            self.fault.iter().map(|text| Fault::parse(self.board, text)).collect::<Result<_, _>>()?;
        Ok(Session::new(self.board, Arc::new(self.scene()?), &faults)?)
    }

    fn scene(&self) -> Outcome<Scene> {
        let read = |path: &PathBuf| std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()));
        let screen = rig(self.board, &Circuit::new(self.board, &[]))?.screen();
        let mut scene = scene::builtin(&self.board.id, self.scene.as_deref()).ok_or("no such scene")?;
        if let Some(path) = &self.objects {
            scene.freeze(0).objects = read(path)?;
        }
        if let Some(path) = &self.tiles {
            scene.regions.insert("map".into(), Arc::new(read(path)?));
        }
        for path in &self.graphics {
            let regions: &[(&str, &str)] = match self.board.id.as_str() {
                "commando" => &[("sprites", "vt05.7e vt06.8e vt07.9e vt08.7h vt09.8h vt10.9h")],
                "gng" => &[
                    ("sprites", "gg17.bin gg16.bin gg15.bin gg14.bin gg13.bin gg12.bin"),
                    ("tiles", "gg7.bin gg6.bin gg9.bin gg8.bin gg11.bin gg10.bin"),
                ],
                _ => {
                    scene.regions.insert("vram".into(), Arc::new(read(path)?));
                    &[]
                }
            };
            for (region, names) in regions {
                let roms: Vec<Vec<u8>> =
                    names.split(' ').map(|name| read(&path.join(name))).collect::<Result<_, _>>()?;
                scene.regions.insert(region.to_string(), Arc::new(roms.concat()));
            }
        }
        for setting in &self.reg {
            let (name, value) = setting.split_once('=').ok_or("write --reg NAME=VALUE")?;
            screen.registers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or("no such register")?;
            scene.set_register(
                name,
                value.strip_prefix("0x").map_or_else(|| value.parse(), |hex| u32::from_str_radix(hex, 16))?,
            );
        }
        scene.flip |= self.flip;
        Ok(scene)
    }
}
