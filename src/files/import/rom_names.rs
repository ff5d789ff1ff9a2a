//! How the games' graphics ROMs are recognised. The checksums and file names are from MAME's drivers.

pub struct KnownRoms {
    /// Each socket with the CRC32 of every known dump for it, the parent set's first.
    pub sockets: &'static [(&'static str, &'static [u32])],
    /// 32 KB mask ROMs, each with the sockets that its two halves fill. `-` is a blank half.
    pub doubles: &'static [(u32, &'static str, [&'static str; 2])],
    /// File names in the order of `sockets`, one list for each way that sets name them.
    /// The first is MAME 0.251's parent set; `=` is the same name as there.
    pub namings: &'static [&'static str],
}

/// Commando's colour PROMs: red, green, blue. They are on the A board, which is not simulated that far.
pub const PROMS: [&str; 3] = ["1D", "2D", "3D"];

pub fn known(board: &str) -> Option<&'static KnownRoms> {
    match board {
        "commando" => Some(&COMMANDO),
        "gng" => Some(&GNG),
        _ => None,
    }
}

const COMMANDO: KnownRoms = KnownRoms {
    sockets: &[
        ("7E", &[0x79F1_6E3D, 0x2A97_C933]),
        ("8E", &[0x26FE_E521, 0xD788_7212]),
        ("9E", &[0xCA88_BDFD, 0x9ABE_7A20]),
        ("7H", &[0x2019_C883, 0xD6B4_AA2E]),
        ("8H", &[0x9870_3982, 0x3985_B318]),
        ("9H", &[0xF069_D2F8, 0x3C13_1B0F]),
        ("1D", &[0x3ABA_15A1]),
        ("2D", &[0x8886_5754]),
        ("3D", &[0x4C14_C3F6]),
    ],
    doubles: &[],
    namings: &[
        "vt05.7e vt06.8e vt07.9e vt08.7h vt09.8h vt10.9h vtb1.1d vtb2.2d vtb3.3d",
        "= = = = = = vtb-1.1d vtb-2.2d vtb-3.3d",
        "3,vt05.7e 2,vt06.8e 1,vt07.9e 6,vt08.7h 5,vt09.8h 4,vt10.9h = = =",
        "b6.7e b7.8e b8.9e b9.7h b10.8h b11.9h = = =",
        "u5.e7 sp06.e8 sp07.e9 u8.h7 sp09.h8 sp10.h9 = = =",
        "u5 vt06.e8 vt07.e9 u8 vt09.h8 vt10.h9 = = =",
    ],
};

const GNG: KnownRoms = KnownRoms {
    sockets: &[
        ("4N", &[0x93E5_0A8F, 0x4613_AFDC, 0x49CF_81B4]),
        ("3N", &[0x06D7_E5CA, 0xE614_37B1]),
        ("1N", &[0xBC1F_E02D]),
        ("4L", &[0x6AAF_12F9, 0x608D_68D5, 0xD5AF_F5A7]),
        ("3L", &[0xE80C_3FCA, 0xD589_CAEB]),
        ("1L", &[0x7780_A925]),
        ("3E", &[0xDDD5_6FA9, 0x68DB_22C8]),
        ("1E", &[0x7302_529D, 0xDAD8_DD2F]),
        ("3C", &[0x2003_5BDA, 0x7A15_8323]),
        ("1C", &[0xF12B_A271, 0x7314_D095]),
        ("3B", &[0xE525_207D, 0x03A9_6D9B]),
        ("1B", &[0x2D77_E9B2, 0x7B98_99BC]),
    ],
    doubles: &[
        (0xDBF0_5081, "capsom_m5m23256p_p_61710g_mjg_12.4n", ["4N", "3N"]),
        (0xCF53_3077, "capsom_m5m23256p_p_620108_mjg_11.3n", ["1N", "-"]),
        (0x5F36_734E, "capsom_m5m23256p_p_62410p_mjg_10.4l", ["4L", "3L"]),
        (0x89C7_1940, "capsom_m5m23256p_p_61710g_mjg_09.3l", ["1L", "-"]),
        (0xC09A_716F, "capsom_m5m23256p_p_616105_mmg_08.3e", ["3E", "1E"]),
        (0x0B92_B129, "capsom_m5m23256p_p_61710z_mmg_07.3c", ["3C", "1C"]),
        (0x8301_76AF, "capsom_m5m23256p_p_616105_mmg_06.3b", ["3B", "1B"]),
    ],
    namings: &[
        "gg17.bin gg16.bin gg15.bin gg14.bin gg13.bin gg12.bin gg11.bin gg10.bin gg9.bin gg8.bin gg7.bin gg6.bin",
        "gg19.bin gg18.bin gg17.bin gg16.bin gg15.bin gg14.bin gg13.bin gg12.bin gg11.bin gg10.bin gg9.bin gg8.bin",
        "gng13.n4 = = gng16.l4 = = = = = = = =",
        "mm17.4n mm16.3n mm15.1n mm14.4l mm13.3l mm12.1l mm11.3e mm10.1e mm09.3c mm08.1c mm07.3b mm06.1b",
        "mj17.4n mj16.3n mj15.1n mj14.4l mj13.3l mj12.1l mm11.3e mm10.1e mm09.3c mm08.1c mm07.3b mm06.1b",
        "19.84472.4n 18.84472.3n 17.84472.1n 16.84472.4l 15.84490.3l 14.84490.1l \
         13.84490.3e 12.84490.1e 11.84490.3c 10.84490.1c 9.84490.3b 8.84490.1b",
        "13.n4 14.n3 15.n1 16.l4 17.l3 18.l1 19.e3 12.e1 11.c3 10.c1 9.b3 8.1b",
        "gg4l.bin gg3l.bin gg1l.bin gg4n.bin gg3n.bin gg1n.bin gg3e.bin gg1e.bin gg3c.bin gg1c.bin gg3b.bin gg1b.bin",
    ],
};

impl KnownRoms {
    /// Each naming as a file name for every socket.
    pub fn names(&self) -> Vec<Vec<&'static str>> {
        let parent = || self.namings[0].split_whitespace();
        let spell = |(name, usual): (&'static str, &'static str)| if name == "=" { usual } else { name };
        self.namings.iter().map(|naming| naming.split_whitespace().zip(parent()).map(spell).collect()).collect()
    }
}
