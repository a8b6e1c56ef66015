//go:build !amd64 || purego

package chomp

func vectorized(s summarizer) summarizer { return s }

func orWords(dst, src []uint64) { orWordsGo(dst, src) }

func orShifted(dst, src []uint64, shift uint64) { orShiftedGo(dst, src, shift) }
