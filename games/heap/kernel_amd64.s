//go:build !purego

#include "textflag.h"

// EACH applies a step to the eight vectors of a row.
#define EACH(STEP) \
	STEP(0, Y0); STEP(32, Y1); STEP(64, Y2); STEP(96, Y3); \
	STEP(128, Y4); STEP(160, Y5); STEP(192, Y6); STEP(224, Y7)

#define LOAD(at, Y) VMOVDQU at(DI), Y
#define MERGE(at, Y) VPOR at(DX), Y, Y

// X8 holds the distance of the swap, and Y9 its mask.
#define SWAP(at, Y) \
	VPAND   Y9, Y, Y10;   \
	VPSLLQ  X8, Y10, Y10; \
	VPSRLQ  X8, Y, Y;     \
	VPAND   Y9, Y, Y;     \
	VPOR    Y10, Y, Y;    \
	VMOVDQU Y, at(DI)

// func foldAVX2(dst *row, from *byte, offsets []uint32, swap uint, mask uint64)
TEXT ·foldAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst+0(FP), DI
	MOVQ         from+8(FP), BX
	MOVQ         offsets_base+16(FP), SI
	MOVQ         offsets_len+24(FP), CX
	VMOVQ        swap+40(FP), X8
	VPBROADCASTQ mask+48(FP), Y9
	EACH(LOAD)
	TESTQ        CX, CX
	JZ           store

loop:
	MOVL (SI), DX
	ADDQ BX, DX
	EACH(MERGE)
	ADDQ $4, SI
	DECQ CX
	JNZ  loop

store:
	EACH(SWAP)
	VZEROUPPER
	RET

// The shuffles that reverse the entries of 8, 16 and 32 bits within 16 bytes.
DATA reverse<>+0(SB)/8, $0x08090a0b0c0d0e0f
DATA reverse<>+8(SB)/8, $0x0001020304050607
DATA reverse<>+16(SB)/8, $0x09080b0a0d0c0f0e
DATA reverse<>+24(SB)/8, $0x0100030205040706
DATA reverse<>+32(SB)/8, $0x0b0a09080f0e0d0c
DATA reverse<>+40(SB)/8, $0x0302010007060504
GLOBL reverse<>(SB), RODATA|NOPTR, $48

// SEEK compares CX vectors from SI upwards with those from DI downwards, for
// the xor in AX. It leaves AX zero if none has it.
#define SEEK(shuffle, BROADCAST, EQUAL) \
	VBROADCASTI128 reverse<>+shuffle(SB), Y0; \
	VMOVQ          AX, X1;                    \
	BROADCAST      X1, Y1;                    \
loop:                                         \
	VPERMQ         $0x4e, (DI), Y2;           \
	VPXOR          (SI), Y1, Y3;              \
	VPSHUFB        Y0, Y2, Y2;                \
	EQUAL          Y2, Y3, Y2;                \
	VPMOVMSKB      Y2, AX;                    \
	TESTL          AX, AX;                    \
	JNZ            done;                      \
	ADDQ           $32, SI;                   \
	SUBQ           $32, DI;                   \
	DECQ           CX;                        \
	JNZ            loop;                      \
done:                                         \
	VZEROUPPER;                               \
	TESTL          AX, AX

// func reaches8(low, high unsafe.Pointer, n int, want uint64) bool
TEXT ·reaches8(SB), NOSPLIT, $0-33
	MOVQ  low+0(FP), SI
	MOVQ  high+8(FP), DI
	MOVQ  n+16(FP), CX
	MOVQ  want+24(FP), AX
	SEEK(0, VPBROADCASTB, VPCMPEQB)
	SETNE ret+32(FP)
	RET

// func reaches16(low, high unsafe.Pointer, n int, want uint64) bool
TEXT ·reaches16(SB), NOSPLIT, $0-33
	MOVQ  low+0(FP), SI
	MOVQ  high+8(FP), DI
	MOVQ  n+16(FP), CX
	MOVQ  want+24(FP), AX
	SEEK(16, VPBROADCASTW, VPCMPEQW)
	SETNE ret+32(FP)
	RET

// func reaches32(low, high unsafe.Pointer, n int, want uint64) bool
TEXT ·reaches32(SB), NOSPLIT, $0-33
	MOVQ  low+0(FP), SI
	MOVQ  high+8(FP), DI
	MOVQ  n+16(FP), CX
	MOVQ  want+24(FP), AX
	SEEK(32, VPBROADCASTD, VPCMPEQD)
	SETNE ret+32(FP)
	RET
