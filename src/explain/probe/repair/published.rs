//! Repairs that people have published, as faults to try. Symptoms and causes are their findings, in our words.

#[derive(Debug, PartialEq, Eq)]
pub struct Repair {
    pub board: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    pub link: Option<&'static str>,
    pub found: &'static str,
    /// What the simulation gives, and where that differs from the log.
    pub simulated: &'static str,
    pub faults: &'static [&'static str],
}

const MCPHAIL: &str = "Bryan McPhail";
const MCPHAIL_ROMS: Option<&str> = Some("https://www.bryanmcphail.com/wp/?p=2204");
const JAMMARCADE: &str = "JAMMArcade, Commando repair log 2";

const REPAIRS: &[Repair] = &[
    Repair {
        board: "gng",
        title: "Sprites with every other line missing",
        credit: MCPHAIL,
        link: Some("https://www.bryanmcphail.com/wp/?p=1756"),
        found: "Nothing came out of one line buffer, and its feedback loop threw suspicion on a sound '257 at 7L.",
        simulated: "We do not know which chip was at fault, so we kill 7N, the RAM that 7L writes to. \
                    Alternate lines lose their sprites and the others keep them, as logged.",
        faults: &["7N=dead"],
    },
    Repair {
        board: "gng",
        title: "A few sprites wrong",
        credit: MCPHAIL,
        link: MCPHAIL_ROMS,
        found: "One of the sprite EPROMs had failed.",
        simulated: "We kill 3N, which is our choice of the six. Pictures $100 to $1FF lose two of their four pen bits, \
                    and all others are untouched, as logged.",
        faults: &["3N=dead"],
    },
    Repair {
        board: "gng",
        title: "Tile E0 where F0 should be",
        credit: MCPHAIL,
        link: MCPHAIL_ROMS,
        found: "The '273 at 5A had one output shorted to ground.",
        simulated: "With that output low, every tile is drawn as if bit 4 of its code were clear, as logged.",
        faults: &["5A.12=0"],
    },
    Repair {
        board: "gng",
        title: "Sprite fragments everywhere",
        credit: "srarcade, New Life Games forum, topic 22156",
        link: None,
        found: "The 2114 at 12E, half of the object RAM, was bad.",
        simulated: "12E holds bits 4 to 7 of every byte. The log does not say how it failed, so we stick one address \
                    line. Each picture code then takes those bits from the attributes, and each Y from X. Wrong \
                    pictures are strewn across the screen, but along a diagonal, which the log does not mention. \
                    With 12E dead, every sprite vanishes instead.",
        faults: &["12E.A0=0"],
    },
    Repair {
        board: "commando",
        title: "Sprites faint or gone",
        credit: JAMMARCADE,
        link: None,
        found: "In a group of four 2114s, three could no longer pull their data lines low.",
        simulated: "We take the group to be the two line stores, and kill 3H, 4H and 4J. The sprites are gone, \
                    as logged. Faintness needs levels between low and high, which this model does not have.",
        faults: &["3H=dead", "4H=dead", "4J=dead"],
    },
    Repair {
        board: "commando",
        title: "Half the sprites back, with bars",
        credit: JAMMARCADE,
        link: None,
        found: "The same board, after the first of its three bad RAMs was replaced.",
        simulated: "One store now works, so alternate lines return. The monitor stands on its side, \
                    which makes the missing lines vertical bars, as logged.",
        faults: &["3H=dead", "4H=dead"],
    },
];

pub fn repairs(board: &str) -> impl Iterator<Item = &'static Repair> {
    REPAIRS.iter().filter(move |repair| repair.board == board)
}
