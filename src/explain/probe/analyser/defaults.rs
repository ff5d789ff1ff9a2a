//! What the analyser shows for each sheet until the reader chooses.

use super::Signal;
use crate::netlist::{Board, SheetId};

const MOST_BY_RULE: usize = 10;

/// The sheets whose nets both Capcom boards name alike.
const CAPCOM: &[(&str, &str)] = &[
    ("1", "PHIBB,record=OB2..8,DE0..7,VA0..7,/MATCH,/HIT,BLEN,/OBWE"),
    ("2", "PHIBB,record=OB2..8,byte=OB0..1,/HIT,COPY,/OBJABWR,slot=OBA0..4,/OVER96,OVER24"),
    ("4", "SCLK,code=AD0..9,Vbeta0..3,DN0..7,DL0..7,4-3H,/VINZONEQ,pen=COL0..3"),
    ("a1", "6M,H=H1+H2+H4+H8+H16+H32+H64+H128+H256,V=V1+V2+V4+V8+V16+V32+V64+V128+V256,/HINIT,0H,LHBL,LVBL,/SYNC"),
    ("a2", "6M,sprite=OBJA+OBJB+OBJC+OBJD+OBJE+OBJF,OBJOP,SEL0..1,PIX0..7,RED0..3,GREEN0..3,BLUE0..3"),
    ("a3", "CPUCLK,A0..15,/OKOUT,/RQB,/AKB,/BLCNTEN,/WRAM,AB0..12,DB0..7"),
];

const COMMANDO: &[(&str, &str)] = &[
    ("3", "LV1,/WEA,/WEB,DF0..7,/TR0,/TR1,/TR3,code=AD0..9,Vbeta0..3,/VINZONE"),
    ("5", "/1LOAD,/1CL,A1_0..7,P1_8,COL0..5,OB10..15,/1ST,/1WR,OBJ0..5"),
    ("6", "/2LOAD,/2CL,A2_0..7,P2_8,COL0..5,OB20..25,/2ST,/2WR,OBJ0..5"),
];

const GNG: &[(&str, &str)] = &[
    ("3", "LV1,/WEA,/WEB,DF0..7,/TR0,/TR1,/TR3,code=AD0..9,Vbeta0..3,VINZONE"),
    ("5", "/1LOAD,/1CL,A1_0..7,P1_8,COL0..5,OBJ10..15,/1ST,/1WR,OBJ0..5"),
    ("6", "/2LOAD,/2CL,A2_0..7,P2_8,COL0..5,OBJ20..25,/2ST,/2WR,OBJ0..5"),
    ("7", "6M,HF0..7,phase=SH1+SH2+SH4,S0H,S2H,S4H,WIN,/MRDY2"),
    ("8", "MA0..10,MD0..7,S2H,S4H,tile=AS0..9,SCD0..2,SCRWIN,/MWE"),
    ("9", "6M,tile=AS0..9,SR0..3,X7..0,Y7..0,Z7..0,S7H,pen=SCRZ+SCRY+SCRX"),
];

const DMG: &[(&str, &str)] = &[
    ("1", "ppu_4mhz,xupy,hclk,vclk,start_oam_parsing,atej,LY=v0..7,mode1"),
    ("2", "xupy,oam_parsing,entry=oam_parse_a2..7,oam_rd_n,oam_b_d0..7_n,oam_a_d0..7_n,stop_oam_parsing"),
    ("3", "xoce,entry=oam_render_a2..7,sprite_y_match,care,count=bese+cuxy+bego+dybe,baky,save_sprite_num0"),
    (
        "4",
        "care,save_sprite_num0,save_sprite_num2,sprite_sel0,sprite_sel2,entry=oam_render_a2..7,row=sprite_y_store0..3",
    ),
    ("5", "PX=h0..7,sprite_x0..7_n,save_sprite_x0,sprite_x_match_l0,sprite_x_match_h0,sprite_rst0,sprite_x_match"),
    ("6", "PX=h0..7,aror,ydug,fefy,fove,sprite_x_match,wuty,eboj,sprite_rst0"),
    ("7", "sprite_x_match,teky,taka,count=toxe+tuly+tese,ma0..12_n,md0..7,latch_sp_bp_b,latch_sp_bp_a,wuty"),
    ("8", "clkpipe,wuty,sprite_on0..7,sprite_on7,teso,sprite_px_a0..7,sprite_px_b0..7,sprite_px_priority"),
    ("9", "mode3,sprite_x_match,clkpipe,PX=h0..7,woxa,xula,poka,shade_n=remy+ravo"),
    ("10", "mode3,bg_cy_rst_n,lyry,ma0..12_n,md0..7,bg_px_a,bg_px_b"),
];

/// A sheet with no list of its own shows the nets that it sends to other sheets.
pub fn default_signals(board: &Board, sheet: SheetId) -> Vec<Signal> {
    listed(board, sheet).and_then(Result::ok).unwrap_or_else(|| leaving(board, sheet))
}

pub(super) fn listed(board: &Board, sheet: SheetId) -> Option<Result<Vec<Signal>, String>> {
    let lists: &[&[(&str, &str)]] = match (board.bench.as_deref(), &*board.id) {
        (Some("dmg"), _) => &[DMG],
        (_, "gng") => &[GNG, CAPCOM],
        _ => &[COMMANDO, CAPCOM],
    };
    let (_, list) = lists.iter().copied().flatten().find(|(name, _)| *name == board[sheet].name)?;
    Some(Signal::parse_list(board, list))
}

fn leaving(board: &Board, sheet: SheetId) -> Vec<Signal> {
    let mut signals: Vec<Signal> = vec![];
    for net in board.net_ids() {
        let starts_here = board[net].drivers.iter().any(|pin| board[pin.symbol].sheet == sheet);
        if starts_here && board.sheets_of_net(net).len() > 1 && !signals.iter().any(|known| known.nets.contains(&net)) {
            signals.push(Signal::bus_around(board, net).unwrap_or_else(|| Signal::net(board, net)));
        }
    }
    signals.truncate(MOST_BY_RULE);
    signals
}
