//go:build !purego

#include "textflag.h"

// func hasVectors() bool
TEXT ·hasVectors(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JB   done

	// OSXSAVE and AVX
	MOVL $1, AX
	CPUID
	NOTL  CX
	TESTL $(1<<27|1<<28), CX
	JNZ   done

	// The system saves the vector registers.
	XORL CX, CX
	XGETBV
	NOTL  AX
	TESTL $6, AX
	JNZ   done

	// BMI1, AVX2 and BMI2
	MOVL $7, AX
	XORL CX, CX
	CPUID
	NOTL  BX
	TESTL $(1<<3|1<<5|1<<8), BX
	SETEQ ret+0(FP)

done:
	RET

// packVectors looks at 64 bytes at a time, and packs the groups that start in the first 56.
#define WINDOW 56

// The most that a window writes: nine runs, eight groups, and the unused bytes of the last store.
#define WINDOW_OUTPUT 88

// PACK_GROUP packs the group in X2, which starts at byte CX of the window. First it writes the run before the
// group; an empty one is overwritten. Then it writes the mask and the bytes that it selects. Last, it
// strikes the group from BX, which sets the zero flag if no group is left.
#define PACK_GROUP \
	SUBQ    CX, DX; \
	NEGQ    DX; \
	MOVB    DX, (DI); \
	ADCQ    $0, DI; \
	LEAQ    7(CX), DX; \
	SHRXQ   CX, AX, R13; \
	ANDL    $0x7f, R13; \
	VPSHUFB (R10)(R13*8), X2, X2; \
	ORL     $0x80, R13; \
	MOVB    R13, (DI); \
	VMOVQ   X2, 1(DI); \
	ADDQ    (R10)(R13*8), DI; \
	BLSMSKQ BX, R14; \
	ANDQ    $~63, BX; \
	SHLQ    $6, R14; \
	ANDNQ   BX, R14, BX

// func packVectors(dst, data []byte, state *byte, isDelta bool, shuffles *[256]uint64) (written, read int)
//
//	SI  the window in data      R8   the window in state
//	DI  the next byte of dst    R9   how far state moves with each window
//	AX  a bit for each byte of the window that is not zero
//	BX  those bits of AX that are still to be packed
//	DX  the first byte that is not packed, counted from the window; negative within a run
//	R14 the bits up to the end of the last group, which may reach into this window
//	R10 shuffles                R11  the last window           R12  the last place for its output
TEXT ·packVectors(SB), NOSPLIT, $0-88
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), R12
	LEAQ    -WINDOW_OUTPUT(DI)(R12*1), R12
	MOVQ    data_base+24(FP), SI
	MOVQ    data_len+32(FP), AX
	LEAQ    -64(SI)(AX*1), R11
	MOVQ    state+48(FP), R8
	MOVBQZX isDelta+56(FP), R9
	IMULQ   $WINDOW, R9
	MOVQ    shuffles+64(FP), R10
	XORL    DX, DX
	MOVQ    $(1<<WINDOW-1), R15
	XORL    R14, R14

window:
	CMPQ      SI, R11
	JA        done
	CMPQ      DI, R12
	JA        done
	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	VPCMPEQB  (R8), Y0, Y2
	VPCMPEQB  32(R8), Y1, Y3
	VPMOVMSKB Y2, AX
	VPMOVMSKB Y3, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	NOTQ      AX
	MOVQ      AX, BX
	ANDQ      R15, BX
	JZ        zeros
	ANDNQ BX, R14, BX
	JZ    packed
	CMPQ  DX, $(WINDOW-128)
	JLE   longRun

groups:
	TESTQ R9, R9
	JNZ   deltaGroup

group:
	TZCNTQ BX, CX
	VMOVQ  (SI)(CX*1), X2
	PACK_GROUP
	JNZ    group

next:
	ADDQ $WINDOW, SI
	SUBQ $WINDOW, DX
	SHRQ $WINDOW, R14
	JMP  window

deltaGroup:
	TZCNTQ BX, CX
	VMOVQ  (SI)(CX*1), X2
	VMOVQ  (R8)(CX*1), X3
	VPXOR  X3, X2, X2
	PACK_GROUP
	JNZ    deltaGroup

packed:
	TESTQ   R9, R9
	JZ      next
	VMOVDQU 24(SI), Y1
	VMOVDQU Y0, (R8)
	VMOVDQU Y1, 24(R8)
	ADDQ    R9, R8
	JMP     next

longRun:
	// The run before the first group may need two bytes.
	TZCNTQ BX, CX
	SUBQ   DX, CX
	CMPQ   CX, $127
	JBE    groups
	MOVB   $127, (DI)
	INCQ   DI
	ADDQ   $127, DX
	JMP    groups

zeros:
	XORL R14, R14
	ADDQ $WINDOW, SI
	ADDQ R9, R8
	SUBQ $WINDOW, DX
	CMPQ DX, $-127
	JG   window

	// The run is long. Step back within it to an aligned address, and go on 128 bytes at a time.
	MOVQ SI, CX
	ANDQ $31, CX
	NEGQ CX

skip:
	ADDQ  CX, SI
	SUBQ  CX, DX
	TESTQ R9, R9
	JZ    fullRuns
	ADDQ  CX, R8

fullRuns:
	CMPQ DX, $-127
	JG   probe
	MOVB $127, (DI)
	INCQ DI
	ADDQ $127, DX
	JMP  fullRuns

probe:
	LEAQ    64(SI), CX
	CMPQ    CX, R11
	JA      window
	CMPQ    DI, R12
	JA      done
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	VMOVDQU 96(SI), Y3
	VPXOR   (R8), Y0, Y0
	VPXOR   32(R8), Y1, Y1
	VPXOR   64(R8), Y2, Y2
	VPXOR   96(R8), Y3, Y3
	VPOR    Y1, Y0, Y0
	VPOR    Y3, Y2, Y2
	VPOR    Y2, Y0, Y0
	MOVQ    $128, CX
	VPTEST  Y0, Y0
	JZ      skip
	JMP     window

done:
	VZEROUPPER
	SUBQ dst_base+0(FP), DI
	MOVQ DI, written+72(FP)
	SUBQ data_base+24(FP), SI
	ADDQ DX, SI
	MOVQ SI, read+80(FP)
	RET

// expandVectors takes a run together with the group that follows it. Where each such pair starts depends on the
// pair before, so the vectors first work out what every byte of a chunk would mean if a pair started there.
// Going from pair to pair then takes one load, and no branch that depends on the data.
#define CHUNK 224

// The four tables on the stack, each with a byte for each byte of the chunk.
#define NEXT 0              // where the next pair starts
#define RUN CHUNK           // the length of the run
#define SPAN (2*CHUNK)      // how many bytes the pair gives
#define SHUFFLE (3*CHUNK)   // the index of its shuffle

DATA places<>+0(SB)/8, $0x0706050403020100
DATA places<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA places<>+16(SB)/8, $0x1716151413121110
DATA places<>+24(SB)/8, $0x1f1e1d1c1b1a1918
GLOBL places<>(SB), RODATA|NOPTR, $32

// The number of set bits in 0 to 15.
DATA bitCounts<>+0(SB)/8, $0x0302020102010100
DATA bitCounts<>+8(SB)/8, $0x0403030203020201
GLOBL bitCounts<>(SB), RODATA|NOPTR, $16

#define BROADCAST(value, x, y) MOVL $value, AX; VMOVQ AX, x; VPBROADCASTB x, y

// func expandVectors(out, blocks []byte, shuffles *[256]uint64) (written, read int)
//
//	SI  the chunk in blocks      R11  the last place from which 32 bytes can be examined
//	DI  the next byte of out     R12  the last place where the longest pair can be written
//	BX  the size of the chunk    CX   the next pair, counted from the chunk
//	R9  the tables, aligned so that no store is split
TEXT ·expandVectors(SB), 0, $928-72
	MOVQ           out_base+0(FP), DI
	MOVQ           out_len+8(FP), R12
	LEAQ           -(127+8)(DI)(R12*1), R12
	MOVQ           blocks_base+24(FP), SI
	MOVQ           blocks_len+32(FP), R11
	LEAQ           -(32+16)(SI)(R11*1), R11
	MOVQ           shuffles+48(FP), R10
	LEAQ           31(SP), R9
	ANDQ           $~31, R9
	VBROADCASTI128 bitCounts<>(SB), Y8
	BROADCAST(0x0f, X9, Y9)
	BROADCAST(7, X10, Y10)
	BROADCAST(32, X11, Y11)
	BROADCAST(0x80, X12, Y12)
	VPCMPEQB       Y13, Y13, Y13
	XORL           CX, CX
	XORL           BX, BX

chunk:
	ADDQ    BX, SI
	SUBQ    BX, CX
	XORL    BX, BX
	VMOVDQU places<>(SB), Y7

examine:
	LEAQ      (SI)(BX*1), AX
	CMPQ      AX, R11
	JA        examined
	VMOVDQU   (AX), Y0
	VPCMPGTB  Y13, Y0, Y1             // Y1: the pair has a run
	VPBLENDVB Y1, 1(AX), Y0, Y2
	VPCMPGTB  Y13, Y2, Y3             // Y3: it has no group
	VPANDN    Y2, Y3, Y2              // Y2: the first byte of the group, or 0
	VPAND     Y0, Y1, Y0
	VMOVDQU   Y0, RUN(R9)(BX*1)
	VPANDN    Y10, Y3, Y3
	VPADDB    Y3, Y0, Y0
	VMOVDQU   Y0, SPAN(R9)(BX*1)
	VPAND     Y12, Y1, Y0
	VPANDN    Y2, Y0, Y0
	VMOVDQU   Y0, SHUFFLE(R9)(BX*1)
	VPSRLW    $4, Y2, Y3
	VPAND     Y9, Y2, Y2
	VPAND     Y9, Y3, Y3
	VPSHUFB   Y2, Y8, Y2
	VPSHUFB   Y3, Y8, Y3
	VPADDB    Y3, Y2, Y2              // The group takes a byte for each set bit of its first.
	VPSUBB    Y1, Y7, Y1
	VPADDB    Y2, Y1, Y1
	VMOVDQU   Y1, NEXT(R9)(BX*1)
	VPADDB    Y11, Y7, Y7
	ADDQ      $32, BX
	CMPQ      BX, $CHUNK
	JB        examine

examined:
	TESTQ BX, BX
	JZ    done

pair:
	CMPQ    DI, R12
	JA      done
	MOVQ    CX, R13
	MOVBLZX NEXT(R9)(CX*1), CX // This load goes first, because the next turn waits for it.
	MOVBLZX SHUFFLE(R9)(R13*1), AX
	MOVBLZX RUN(R9)(R13*1), DX
	MOVBLZX SPAN(R9)(R13*1), R8
	VMOVDQU (SI)(R13*1), X0
	VMOVQ   (R10)(AX*8), X1
	VPSHUFB X1, X0, X0
	VMOVQ   X0, (DI)(DX*1)
	ADDQ    R8, DI
	CMPQ    CX, BX
	JB      pair
	JMP     chunk

done:
	VZEROUPPER
	SUBQ out_base+0(FP), DI
	MOVQ DI, written+56(FP)
	SUBQ blocks_base+24(FP), SI
	ADDQ CX, SI
	MOVQ SI, read+64(FP)
	RET
