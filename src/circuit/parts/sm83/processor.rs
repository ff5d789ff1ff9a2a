//! The processor: a small data path that its microcode steers.

use super::StandIn;

pub const PARTS: &[StandIn] = &[(
    "SM83",
    "Stand-in processor",
    PROCESSOR,
    "This stand-in runs the program, with the real processor's reads and writes in the same machine cycles. AT is the \
     address of the instruction that it is running.",
)];

const PROCESSOR: &str = concat!(
    "in IN 8; in VECTOR 4; control IRQ; control WAKE; control KEY; clock STEP;",
    "reg af 16; reg bc 16; reg de 16; reg hl 16; reg wz 16; reg sp 16; reg pc 16; reg ime;",
    // `state` is the prefix, the opcode and the cycle. `bus` is write, read, address and byte.
    "reg state 12; reg bus 26; reg at 16; reg last 8; reg watch 18; reg hit; rom microcode 15; on STEP;",
    // A cycle's seven bytes of microcode.
    "access = microcode[{state, 0'3}]; sources = microcode[{state, 1'3}]; targets = microcode[{state, 2'3}];",
    "how = microcode[{state, 3'3}]; flags = microcode[{state, 4'3}]; k = microcode[{state, 5'3}];",
    "order = microcode[{state, 6'3}]; flow = order[2:0]; address = bus[23:8];",
    "x = pick(sources[3:0], bc[15:8], bc[7:0], de[15:8], de[7:0], hl[15:8], hl[7:0], IN, af[15:8],",
    "wz[15:8], wz[7:0], sp[15:8], sp[7:0], pc[15:8], pc[7:0], af[7:0], k);",
    "y = pick(sources[7:4], bc[15:8], bc[7:0], de[15:8], de[7:0], hl[15:8], hl[7:0], IN, af[15:8],",
    "wz[15:8], wz[7:0], sp[15:8], sp[7:0], k);",
    // The 8-bit unit. Bit 8 of its result is the carry.
    "carry = pick(how[5:4], 0, af[4], x[7], x[0]);",
    "sum = how[6] ? x'9 - y - carry : x'9 + y + carry;",
    "low = af[5] | !af[6] & (x[3:0]'5 + 6)[4]; high = af[4] | !af[6] & (x'9 + $66)[8];",
    "adjust = (high ? $60 : 0) | (low ? 6 : 0);",
    "result = pick(how[3:0], sum, x & y, x ^ y, x | y, {x, carry}, {x[0], carry, x[7:1]}, {x[3:0], x[7:4]},",
    "{high, af[6] ? x - adjust : x + adjust}, {VECTOR, 0'3});",
    "r = result[7:0]; to = targets[3:0];",
    "found = {r == 0, 0, (x ^ y ^ r)[4], result[8]};",
    "kept = to == 14 ? r[7:4] : af[7:4];",
    "af <= {to == 7 ? r : af[15:8], flags[7:4] & (found | flags[3:0]) | !flags[7:4] & !flags[3:0] & kept, 0'4};",
    "a2 = to == 7 ? r : af[15:8];",
    // The 16-bit unit adds to the address. A name that ends in 2 is the value for the next cycle.
    "moved = address + pick(access[6:5], 0, 1, $FFFF, {wz[7] ? $FF : 0, wz[7:0]}); pair = targets[6:4];",
    "pc2 = pair == 0 ? moved : pc;",
    "sp2 = pair == 1 ? moved : {to == 10 ? r : sp[15:8], to == 11 ? r : sp[7:0]};",
    "hl2 = pair == 2 ? moved : {to == 4 ? r : hl[15:8], to == 5 ? r : hl[7:0]};",
    "bc2 = pair == 3 ? moved : {to == 0 ? r : bc[15:8], to == 1 ? r : bc[7:0]};",
    "de2 = pair == 4 ? moved : {to == 2 ? r : de[15:8], to == 3 ? r : de[7:0]};",
    "wz2 = pair == 5 ? moved : {to == 8 ? r : wz[15:8], to == 9 ? r : wz[7:0]};",
    "pc <= pc2; sp <= sp2; hl <= hl2; bc <= bc2; de <= de2; wz <= wz2;",
    // DI acts at once, and EI only after its own fetch. An interrupt's cycles are at $803.
    "enabled = ime & !order[3]; ime <= enabled | order[4];",
    "onward = state + 1; fetched = enabled & IRQ ? $803 : {IN, 0'3};",
    "holds = (state[7] ? af[4] : af[7]) == state[6];",
    "state2 = pick(flow, onward, fetched, {1, IN, 0'3}, IRQ ? fetched : onward, WAKE ? onward : state,",
    "KEY ? onward : state, holds ? onward : state | 7, state);",
    "state <= state2; at <= flow == 1 | flow == 3 & IRQ ? address : at; last <= IN;",
    "access2 = microcode[{state2, 0'3}];",
    "bus <= {access2[4:3], pick(access2[2:0], pc2, sp2, hl2, bc2, de2, wz2, {$FF, wz2[7:0]}, {$FF, bc2[7:0]}),",
    "pick(microcode[{state2, 1'3}][3:0], bc2[15:8], bc2[7:0], de2[15:8], de2[7:0], hl2[15:8], hl2[7:0], a2, a2,",
    "wz2[15:8], wz2[7:0], sp2[15:8], sp2[7:0], pc2[15:8], pc2[7:0], af[7:0])};",
    // The bench watches for LD B,B, or for a write to an address.
    "hit <= hit | watch[16] & state2 == $200 | watch[17] & bus[25] & address == watch[15:0];",
    "out A = address; out D = bus[7:0]; out RD = bus[24]; out WR = bus[25]; out ACK = order[5]; out AT = at;",
);
