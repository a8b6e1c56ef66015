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

// Each of 16 bytes' own number; and for each number, its bit in the first of two rows.
DATA numbers<>+0(SB)/8, $0x0706050403020100
DATA numbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA numbers<>+16(SB)/8, $0x8040201008040201
DATA numbers<>+24(SB)/8, $0
GLOBL numbers<>(SB), RODATA|NOPTR, $32

// BOTH applies a step to the four long vectors of a block, each with its two rows' registers.
#define BOTH(STEP) STEP(0, Z0, Z4); STEP(64, Z1, Z5); STEP(128, Z2, Z6); STEP(192, Z3, Z7)

#define LOADBOTH(at, A, B) VMOVDQU64 at(DI), A; VMOVDQU64 (256+at)(DI), B
#define STOREBOTH(at, A, B) VMOVDQU64 A, at(DI); VMOVDQU64 B, (256+at)(DI)

// Z8 and Z9 have the group's bits. A shuffle gives 0 where the top bit is set, so Z15
// flips that. The last two steps are ors of three.
#define SHUFFLE(at, A, B) \
	VPXORQ     at(DX), Z15, Z10;   \
	VPXORQ     at(R9), Z15, Z11;   \
	VPSHUFB    Z10, Z8, Z16;       \
	VPSHUFB    Z11, Z8, Z17;       \
	VPSHUFB    Z10, Z9, Z10;       \
	VPSHUFB    Z11, Z9, Z11;       \
	VPTERNLOGQ $0xfe, Z16, Z17, A; \
	VPTERNLOGQ $0xfe, Z10, Z11, B

// func shuffleAVX512(dst *[2]row, from *byte, r *recipe)
TEXT ·shuffleAVX512(SB), NOSPLIT, $0-24
	MOVQ            dst+0(FP), DI
	MOVQ            from+8(FP), BX
	MOVQ            r+16(FP), R8
	MOVQ            $0x80, AX
	VPBROADCASTB    AX, Z15
	VBROADCASTI32X4 numbers<>+0(SB), Z12
	VBROADCASTI32X4 numbers<>+16(SB), Z13
	XORQ            AX, AX
	BOTH(LOADBOTH)

group:
	MOVQ         8(R8), CX
	TESTQ        CX, CX
	JZ           next
	VPBROADCASTB AX, Z8
	VPXORQ       Z12, Z8, Z8
	VPSHUFB      Z8, Z13, Z8
	VPSHUFD      $0x4e, Z8, Z9

	// The slices are taken from both ends. An odd one out is merged twice.
	MOVQ (R8), SI
	LEAQ -4(SI)(CX*4), CX

pair:
	MOVL (SI), DX
	MOVL (CX), R9
	ADDQ BX, DX
	ADDQ BX, R9
	BOTH(SHUFFLE)
	ADDQ $4, SI
	SUBQ $4, CX
	CMPQ SI, CX
	JLS  pair

next:
	ADDQ $24, R8
	INCQ AX
	CMPQ AX, $16
	JB   group
	BOTH(STOREBOTH)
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
