//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Or and max can be applied twice without harm, so a loop here ends with a
// vector that overlaps the one before, and reads nothing outside its run.

// func orWordsAVX2(dst []uint64, src *uint64)
TEXT ·orWordsAVX2(SB), NOSPLIT, $0-32
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ src+24(FP), SI
	SUBQ $4, CX
	XORQ AX, AX
	JMP  test

loop:
	VMOVDQU (SI)(AX*8), Y0
	VMOVDQU 32(SI)(AX*8), Y1
	VPOR    (DI)(AX*8), Y0, Y0
	VPOR    32(DI)(AX*8), Y1, Y1
	VMOVDQU Y0, (DI)(AX*8)
	VMOVDQU Y1, 32(DI)(AX*8)
	ADDQ    $8, AX

test:
	CMPQ    AX, CX
	JB      loop
	VMOVDQU (SI)(CX*8), Y0
	VPOR    (DI)(CX*8), Y0, Y0
	VMOVDQU Y0, (DI)(CX*8)
	VZEROUPPER
	RET

// A shift by 64 gives zero, as it should here.
#define OR_SHIFTED(i) \
	VMOVDQU (SI)(i*8), Y0;      \
	VMOVDQU 8(SI)(i*8), Y1;     \
	VPSRLQ  X2, Y0, Y0;         \
	VPSLLQ  X3, Y1, Y1;         \
	VPOR    (DI)(i*8), Y0, Y0;  \
	VPOR    Y1, Y0, Y0;         \
	VMOVDQU Y0, (DI)(i*8)

// func orShiftedAVX2(dst []uint64, src *uint64, shift uint64)
TEXT ·orShiftedAVX2(SB), NOSPLIT, $0-40
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), CX
	MOVQ  src+24(FP), SI
	MOVQ  shift+32(FP), AX
	VMOVQ AX, X2
	NEGQ  AX
	ADDQ  $64, AX
	VMOVQ AX, X3
	SUBQ  $4, CX
	XORQ  AX, AX

loop:
	OR_SHIFTED(AX)
	ADDQ $4, AX
	CMPQ AX, CX
	JB   loop
	OR_SHIFTED(CX)
	VZEROUPPER
	RET

// ADD_ENTRY adds to a set the entry that is at offset from DX.
#define ADD_ENTRY(offset, set) \
	MOVBLZX offset(DX), AX; \
	SHLL    $5, AX;         \
	VPOR    setTables_singletons(R8)(AX*1), set, set

// func absorbSetsAVX2(sets *uint64, n uint64, column *uint8, sources []uint64, t *setTables)
TEXT ·absorbSetsAVX2(SB), NOSPLIT, $0-56
	MOVQ sets+0(FP), DI
	MOVQ n+8(FP), CX
	MOVQ column+16(FP), SI
	MOVQ sources_base+24(FP), R9
	MOVQ sources_len+32(FP), R10
	MOVQ t+48(FP), R8
	LEAQ (R9)(R10*8), R10

	// Eight sets stay in registers while every source is added.
eight:
	CMPQ    CX, $8
	JB      one
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	VMOVDQU 64(DI), Y2
	VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4
	VMOVDQU 160(DI), Y5
	VMOVDQU 192(DI), Y6
	VMOVDQU 224(DI), Y7
	MOVQ    R9, BX

eightSource:
	MOVQ       (BX), DX
	ADDQ       SI, DX
	PREFETCHT0 128(DX)
	ADD_ENTRY(0, Y0)
	ADD_ENTRY(1, Y1)
	ADD_ENTRY(2, Y2)
	ADD_ENTRY(3, Y3)
	ADD_ENTRY(4, Y4)
	ADD_ENTRY(5, Y5)
	ADD_ENTRY(6, Y6)
	ADD_ENTRY(7, Y7)
	ADDQ       $8, BX
	CMPQ       BX, R10
	JB         eightSource
	VMOVDQU    Y0, (DI)
	VMOVDQU    Y1, 32(DI)
	VMOVDQU    Y2, 64(DI)
	VMOVDQU    Y3, 96(DI)
	VMOVDQU    Y4, 128(DI)
	VMOVDQU    Y5, 160(DI)
	VMOVDQU    Y6, 192(DI)
	VMOVDQU    Y7, 224(DI)
	ADDQ       $256, DI
	ADDQ       $8, SI
	SUBQ       $8, CX
	JMP        eight

one:
	TESTQ   CX, CX
	JZ      done
	VMOVDQU (DI), Y0
	MOVQ    R9, BX

oneSource:
	MOVQ    (BX), DX
	ADDQ    SI, DX
	ADD_ENTRY(0, Y0)
	ADDQ    $8, BX
	CMPQ    BX, R10
	JB      oneSource
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	INCQ    SI
	DECQ    CX
	JMP     one

done:
	VZEROUPPER
	RET

// ADD_OPTION adds to a set the entry of the option that is at offset from BX.
#define ADD_OPTION(offset, set) \
	MOVBLZX offset(BX), AX; \
	SHLL    $5, AX;         \
	VPOR    setTables_solved(R8)(AX*1), set, set

// func solveSetsAVX2(sets *uint64, entries *uint8, steps []leafStep, groups *[4]uint8, t *setTables) bool
TEXT ·solveSetsAVX2(SB), NOSPLIT, $0-57
	MOVQ     sets+0(FP), SI
	MOVQ     entries+8(FP), DI
	MOVQ     steps_base+16(FP), R9
	MOVQ     steps_len+24(FP), R10
	MOVQ     groups+40(FP), BX
	MOVQ     t+48(FP), R8
	VPCMPEQQ Y7, Y7, Y7

position:
	MOVBLZX leafStep_place(R9), CX
	MOVBLZX leafStep_groups(R9), DX
	MOVL    CX, R12
	SHLL    $5, R12
	VMOVDQU (SI)(R12*1), Y0
	VPXOR   Y1, Y1, Y1
	LEAQ    setTables_solved(R8)(R12*1), R12
	LEAQ    (BX)(DX*4), DX

group:
	ADD_OPTION(0, Y0)
	ADD_OPTION(1, Y1)
	ADD_OPTION(2, Y0)
	ADD_OPTION(3, Y1)
	ADDQ $4, BX
	CMPQ BX, DX
	JB   group
	VPOR Y1, Y0, Y0

	// (x+1) &^ x is the lowest clear bit of each word. The one in the first word
	// that is not full is the mex, already as a singleton for later positions.
	VPCMPEQQ  Y7, Y0, Y1
	VMOVMSKPD Y1, AX
	VPSUBQ    Y7, Y0, Y2
	VPANDN    Y2, Y0, Y2
	MOVL      AX, DX
	SHLL      $5, DX
	VPAND     setTables_firstOpen(R8)(DX*1), Y2, Y2
	VMOVDQU   Y2, (R12)
	XORL      $15, AX
	JZ        full
	TZCNTL    AX, AX
	TZCNTQ    (R12)(AX*8), DX
	SHLL      $6, AX
	ADDL      DX, AX
	MOVB      AX, (DI)(CX*1)
	ADDQ      $leafStep__size, R9
	DECQ      R10
	JNZ       position
	MOVB      $1, ret+56(FP)
	VZEROUPPER
	RET

full:
	MOVB $0, ret+56(FP)
	VZEROUPPER
	RET

// LARGER_RUN raises the CX bytes from DI on, 16 at least, to those from SI on.
#define LARGER(i, MAX) \
	VMOVDQU (SI)(i*1), X0;     \
	MAX     (DI)(i*1), X0, X0; \
	VMOVDQU X0, (DI)(i*1)

#define LARGER_RUN(MAX) \
	SUBQ $16, CX;    \
	XORQ AX, AX;     \
loop:                \
	LARGER(AX, MAX); \
	ADDQ $16, AX;    \
	CMPQ AX, CX;     \
	JB   loop;       \
	LARGER(CX, MAX)

// func larger8(dst, src unsafe.Pointer, bytes uint64)
TEXT ·larger8(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ bytes+16(FP), CX
	LARGER_RUN(VPMAXUB)
	RET

// func larger16(dst, src unsafe.Pointer, bytes uint64)
TEXT ·larger16(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ bytes+16(FP), CX
	LARGER_RUN(VPMAXUW)
	RET

// MERIT raises best to the merits of the entries at offset from DX. A merit is
// e>>1 ^ -(e&1). Bytes have no shift, but the average of e&^1 and 0 is e>>1.
#define MERIT(offset, best, A, B, ONE, ZERO, AVG, SUB, MAX) \
	VMOVDQU offset(DX), A; \
	VPAND   ONE, A, B;     \
	VPXOR   B, A, A;       \
	AVG     ZERO, A, A;    \
	SUB     B, ZERO, B;    \
	VPXOR   B, A, A;       \
	MAX     A, best, best

// MERITS raises the CX bytes from DI on, 16 at least, by those of the column at SI
// for each source from R9 to R10. Merits stay in registers while every source is added.
#define MERITS(SCALE, AVG, SUB, MAX) \
	VPXOR      Y7, Y7, Y7;                            \
	VPCMPEQB   Y6, Y6, Y6;                            \
	SUB        Y6, Y7, Y6;                            \
wide:                                                 \
	CMPQ       CX, $80;                               \
	JB         narrow;                                \
	VMOVDQU    (DI), Y0;                              \
	VMOVDQU    32(DI), Y1;                            \
	MOVQ       R9, BX;                                \
wideSource:                                           \
	MOVQ       (BX), DX;                              \
	LEAQ       (SI)(DX*SCALE), DX;                    \
	PREFETCHT0 256(DX);                               \
	MERIT(0, Y0, Y2, Y3, Y6, Y7, AVG, SUB, MAX);      \
	MERIT(32, Y1, Y4, Y5, Y6, Y7, AVG, SUB, MAX);     \
	ADDQ       $8, BX;                                \
	CMPQ       BX, R10;                               \
	JB         wideSource;                            \
	VMOVDQU    Y0, (DI);                              \
	VMOVDQU    Y1, 32(DI);                            \
	ADDQ       $64, DI;                               \
	ADDQ       $64, SI;                               \
	SUBQ       $64, CX;                               \
	JMP        wide;                                  \
narrow:                                               \
	VMOVDQU    (DI), X0;                              \
	MOVQ       R9, BX;                                \
narrowSource:                                         \
	MOVQ       (BX), DX;                              \
	LEAQ       (SI)(DX*SCALE), DX;                    \
	MERIT(0, X0, X2, X3, X6, X7, AVG, SUB, MAX);      \
	ADDQ       $8, BX;                                \
	CMPQ       BX, R10;                               \
	JB         narrowSource;                          \
	VMOVDQU    X0, (DI);                              \
	SUBQ       $16, CX;                               \
	JZ         done;                                  \
	MOVQ       $16, AX;                               \
	CMPQ       CX, AX;                                \
	CMOVQCS    CX, AX;                                \
	ADDQ       AX, DI;                                \
	ADDQ       AX, SI;                                \
	SUBQ       AX, CX;                                \
	ADDQ       $16, CX;                               \
	JMP        narrow;                                \
done:                                                 \
	VZEROUPPER

// func merits8(dst, column unsafe.Pointer, bytes uint64, sources []uint64)
TEXT ·merits8(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ column+8(FP), SI
	MOVQ bytes+16(FP), CX
	MOVQ sources_base+24(FP), R9
	MOVQ sources_len+32(FP), R10
	LEAQ (R9)(R10*8), R10
	MERITS(1, VPAVGB, VPSUBB, VPMAXUB)
	RET

// func merits16(dst, column unsafe.Pointer, bytes uint64, sources []uint64)
TEXT ·merits16(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ column+8(FP), SI
	MOVQ bytes+16(FP), CX
	MOVQ sources_base+24(FP), R9
	MOVQ sources_len+32(FP), R10
	LEAQ (R9)(R10*8), R10
	MERITS(2, VPAVGW, VPSUBW, VPMAXUW)
	RET

// func solveRowAVX2(values []uint16, outside, lower *uint64, upper []uint64, t *setTables) bool
TEXT ·solveRowAVX2(SB), NOSPLIT, $0-73
	MOVQ     values_base+0(FP), R8
	MOVQ     values_len+8(FP), R9
	MOVQ     outside+24(FP), SI
	MOVQ     lower+32(FP), DI
	MOVQ     upper_base+40(FP), BX
	MOVQ     upper_len+48(FP), R10
	MOVQ     t+64(FP), R11
	SHLQ     $3, R10
	VPCMPEQB Y7, Y7, Y7
	MOVB     $0, ret+72(FP)

position:
	XORQ AX, AX

seek:
	// The sets that lie some way ahead will be read about as far.
	PREFETCHT0 8192(SI)(AX*1)
	VMOVDQU    (SI)(AX*1), Y0
	VMOVDQU    (DI)(AX*1), Y1
	VMOVDQU    (BX)(AX*1), Y2
	VPOR       Y0, Y1, Y3
	VPOR       Y2, Y3, Y3
	VPCMPEQQ   Y7, Y3, Y4
	VMOVMSKPD  Y4, DX
	CMPL       DX, $15
	JNE        found
	ADDQ       $32, AX
	CMPQ       AX, R10
	JB         seek
	VZEROUPPER
	RET

found:
	// The lowest clear bit of the first word that has one goes into all three sets.
	VPSUBQ  Y7, Y3, Y4
	VPANDN  Y4, Y3, Y4
	MOVL    DX, CX
	SHLL    $5, CX
	VPAND   setTables_firstOpen(R11)(CX*1), Y4, Y4
	VPOR    Y4, Y0, Y0
	VPOR    Y4, Y1, Y1
	VPOR    Y4, Y2, Y2
	NOTL    DX
	TZCNTL  DX, DX
	LEAQ    (AX)(DX*8), DX
	MOVQ    (SI)(DX*1), CX
	ORQ     (DI)(DX*1), CX
	ORQ     (BX)(DX*1), CX
	NOTQ    CX
	TZCNTQ  CX, CX
	LEAQ    (CX)(DX*8), CX
	MOVW    CX, (R8)
	VMOVDQU Y0, (SI)(AX*1)
	VMOVDQU Y1, (DI)(AX*1)
	VMOVDQU Y2, (BX)(AX*1)
	ADDQ    $2, R8
	ADDQ    R10, SI
	ADDQ    R10, DI
	DECQ    R9
	JNZ     position
	MOVB    $1, ret+72(FP)
	VZEROUPPER
	RET
