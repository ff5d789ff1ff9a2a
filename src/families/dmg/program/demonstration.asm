; A lake at dusk. It shows three things that games do with the picture processor:
;   - a raster effect: SCX is written between lines, so the water ripples;
;   - OAM DMA: the sprite table is built in work RAM, and copied in each vertical blank;
;   - flicker: twelve birds share their lines, which have ten slots, so the table starts with another bird each frame.
; Left and right steer the boat.

JOYP = $00
IF = $0F
LCDC = $40
STAT = $41
SCX = $43
LY = $44
DMA = $46
BGP = $47
OBP0 = $48
IE = $FF

; In high RAM.
copy_table = $80
time = $90
first_bird = $91
boat_x = $92

TABLE = $C000
BIRDS = 12
SHORE = 88
BIRD_TILE = 8
BOAT_TILE = 10

    org $40
    jp blank
    org $48
    jp ripple
    org $100
    nop
    jp start

    org $150
start:
    ldh a,[LY]
    cp 144
    jr nz,start
    xor a
    ldh [LCDC],a
    ldh [time],a
    ldh [first_bird],a
    ld hl,$8000
    ld de,tiles
    ld b,tiles_end - tiles
    call copy
    ld hl,$FF00 + copy_table
    ld de,run_dma
    ld b,dma_end - run_dma
    call copy

    ; Each row of the map repeats two tiles.
    ld hl,$9800
    ld de,rows
    ld c,18
row:
    ld b,16
pair:
    ld a,[de]
    swap a
    and 15
    ld [hl+],a
    ld a,[de]
    and 15
    ld [hl+],a
    dec b
    jr nz,pair
    inc de
    dec c
    jr nz,row

    ld a,80
    ldh [boat_x],a
    call build_table
    call $FF00 + copy_table
    ld a,%11100100
    ldh [BGP],a
    ldh [OBP0],a
    ld a,%00001000      ; interrupt in each horizontal blank
    ldh [STAT],a
    ld a,%10010011
    ldh [LCDC],a
    xor a
    ldh [IF],a
    ld a,%00000011
    ldh [IE],a
    ei
rest:
    halt
    jr rest

copy:
    ld a,[de]
    ld [hl+],a
    inc de
    dec b
    jr nz,copy
    ret

; It runs from high RAM, because DMA takes the cartridge's bus.
run_dma:
    ld a,$C0
    ldh [DMA],a
    ld a,40
dma_wait:
    dec a
    jr nz,dma_wait
    ret
dma_end:

; Only `rest` is ever interrupted, so the handlers save no registers.
ripple:
    ldh a,[LY]
    cp SHORE - 1
    jr c,ripple_end
    ld b,a
    ldh a,[time]
    rra
    rra
    add b
    and 15
    ld hl,waves
    or l
    ld l,a
    ld a,[hl]
    ldh [SCX],a
ripple_end:
    reti

blank:
    call $FF00 + copy_table
    xor a
    ldh [SCX],a
    ld hl,$FF00 + time
    inc [hl]
    ld a,%00100000
    ldh [JOYP],a
    ldh a,[JOYP]
    ld hl,$FF00 + boat_x
    rra
    jr c,not_right
    inc [hl]
not_right:
    rra
    jr c,not_left
    dec [hl]
not_left:
    call build_table
    reti

build_table:
    ldh a,[first_bird]
    add 2
    cp BIRDS
    jr c,keep_first
    xor a
keep_first:
    ldh [first_bird],a
    ld c,a
    ld b,BIRDS
    ldh a,[time]
    swap a
    and 1
    add BIRD_TILE
    ld d,a
    ld hl,TABLE
bird:
    ld a,16 + 36
    ld [hl+],a
    ld a,c              ; X is 12 times the bird's number, plus 18
    add a
    add c
    add a
    add a
    add 18
    ld [hl+],a
    ld a,d
    ld [hl+],a
    inc l
    inc c
    ld a,c
    cp BIRDS
    jr c,next_bird
    ld c,0
next_bird:
    dec b
    jr nz,bird

    ldh a,[boat_x]
    ld c,0
    call half_boat
    add 8
    ld c,%00100000      ; mirrored
half_boat:
    ld [hl],16 + 104
    inc l
    ld [hl+],a
    ld [hl],BOAT_TILE
    inc l
    ld [hl],c
    inc l
    ret

rows:
    db $00,$00,$00,$00,$00,$00,$00,$00,$11,$23,$44,$55,$67,$76,$67,$76,$67,$76

tiles:
    dw $0000,$0000,$0000,$0000,$0000,$0000,$0000,$0000    ; sky
    dw $0000,$0000,$00FF,$0000,$0000,$00FF,$0000,$00FF    ; haze
    dw $01FE,$03FC,$07F8,$0FF0,$1FE0,$3FC0,$7F80,$FF00    ; a hill's two sides
    dw $807F,$C03F,$E01F,$F00F,$F807,$FC03,$FE01,$FF00
    dw $FF00,$FF00,$FF22,$FF00,$FF88,$FF55,$FFFF,$FFFF    ; shore
    dw $FF00,$FF00,$7E81,$7E81,$3CC3,$3CC3,$18E7,$18E7    ; the hills' reflection
    dw $18E7,$18E7,$18E7,$18E7,$18E7,$18E7,$18E7,$18E7    ; water
    dw $00E7,$00E7,$00E7,$00E7,$00E7,$00E7,$00E7,$00E7
    dw $0000,$8181,$C3C3,$6666,$3C3C,$1818,$0000,$0000    ; a bird, wings up and down
    dw $0000,$0000,$0000,$3C3C,$7E7E,$DBDB,$8181,$0000
    dw $0101,$0303,$0507,$090F,$0101,$FFFF,$7F7F,$3F3F    ; half a boat
tiles_end:

    org $400
waves:
    db 0,1,2,3,3,4,4,4,4,3,3,2,1,0,0,0
