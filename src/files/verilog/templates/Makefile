# The test bench's builds, from spritescope.
FRAMES ?= 1
OPTIMISE ?= -O3 -march=native
SOURCES = parts.v board.v bench.v
ENGINE ?= engine.v

.PHONY: verilator icarus check

verilator: obj_dir/Vbench
	obj_dir/Vbench +frames=$(FRAMES)

icarus: bench.vvp
	vvp -n bench.vvp +frames=$(FRAMES)

check:
	iverilog -s main -o check.vvp parts.v $(ENGINE) harness.v bench.v main.v
	vvp -n check.vvp +frames=1

obj_dir/Vbench: $(SOURCES) main.cpp
	verilator --cc --exe --build --top-module bench -DBENCH -O3 --x-assign fast --x-initial fast --no-timing \
	  --inline-mult 0 -Wno-fatal -Wno-lint -Wno-UNOPTFLAT -Wno-MULTIDRIVEN \
	  -MAKEFLAGS 'OPT_FAST="$(OPTIMISE)" OPT_GLOBAL="$(OPTIMISE)"' $^

bench.vvp: $(SOURCES) main.v
	iverilog -s main -o $@ $^
