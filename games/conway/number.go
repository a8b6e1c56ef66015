package conway

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strings"
)

// A Number is a dyadic rational, such as 3 or -5/8. Equal numbers are ==.
type Number struct {
	// The value is floor + fraction/2^64.
	floor    int64
	fraction uint64
}

// Integer returns n as a Number.
func Integer(n int64) Number { return Number{floor: n} }

// Fixed returns the number floor + fraction/2^64.
func Fixed(floor int64, fraction uint64) Number { return Number{floor, fraction} }

// Fixed is the inverse of the function [Fixed].
func (x Number) Fixed() (floor int64, fraction uint64) { return x.floor, x.fraction }

// ParseNumber reads a whole number, or a fraction whose denominator is a power of two.
func ParseNumber(text string) (Number, error) {
	const longest = 64
	if len(text) > longest {
		return Number{}, errNumberSize
	}
	top, bottom, divided := strings.Cut(text, "/")
	if !divided {
		bottom = "1"
	}
	num, okNum := new(big.Int).SetString(top, 10)
	den, okDen := new(big.Int).SetString(bottom, 10)
	if !okNum || !okDen || den.Sign() <= 0 {
		return Number{}, fmt.Errorf("%q is not a number such as 3 or -5/8", text)
	}
	r := new(big.Rat).SetFrac(num, den)
	exponent := r.Denom().TrailingZeroBits()
	if r.Denom().BitLen() != int(exponent)+1 {
		return Number{}, fmt.Errorf("%s is the value of no finite game: a denominator must be a power of two, as in 5/8", text)
	}
	if exponent > 64 {
		return Number{}, errTooFine
	}
	scaled := new(big.Int).Lsh(r.Num(), 64-exponent)
	floor := new(big.Int).Rsh(scaled, 64)
	x := Number{floor.Int64(), scaled.Sub(scaled, new(big.Int).Lsh(floor, 64)).Uint64()}
	if !floor.IsInt64() || !x.inRange() {
		return Number{}, errNumberSize
	}
	return x, nil
}

var (
	errNumberSize = fmt.Errorf("%w: a number passes 10^18", ErrTooLarge)
	errTooFine    = fmt.Errorf("%w: a denominator passes 2^64", ErrTooLarge)
)

// String spells x in lowest terms, as [ParseNumber] reads it.
func (x Number) String() string {
	exponent := uint(64 - bits.TrailingZeros64(x.fraction))
	num := big.NewInt(x.floor)
	if exponent == 0 {
		return num.String()
	}
	num.Lsh(num, exponent).Add(num, new(big.Int).SetUint64(x.fraction>>(64-exponent)))
	return num.String() + "/" + new(big.Int).Lsh(big.NewInt(1), exponent).String()
}

// MarshalText writes x as String does.
func (x Number) MarshalText() ([]byte, error) { return []byte(x.String()), nil }

// UnmarshalText reads x as [ParseNumber] does.
func (x *Number) UnmarshalText(text []byte) (err error) {
	*x, err = ParseNumber(string(text))
	return err
}

// Float64 returns x, rounded if it has more than 53 bits.
func (x Number) Float64() float64 {
	if x.floor < 0 && x.fraction != 0 {
		return -x.neg().Float64()
	}
	return float64(x.floor) + math.Ldexp(float64(x.fraction), -64)
}

// Compare returns -1, 0 or +1 as x is less than, equal to or greater than y.
func (x Number) Compare(y Number) int {
	if x.floor != y.floor {
		return cmp.Compare(x.floor, y.floor)
	}
	return cmp.Compare(x.fraction, y.fraction)
}

func (x Number) sign() int { return x.Compare(Number{}) }

func (x Number) inRange() bool {
	return x.floor >= -MaxNumber && x.Compare(Integer(MaxNumber)) <= 0
}

// add cannot overflow while it is given sums of a few numbers in range.
func (x Number) add(y Number) Number {
	fraction, carry := bits.Add64(x.fraction, y.fraction, 0)
	return Number{x.floor + y.floor + int64(carry), fraction}
}

func (x Number) sub(y Number) Number { return x.add(y.neg()) }

func (x Number) neg() Number { return Number{^x.floor, ^x.fraction}.add(least) }

// least is the least positive Number.
var least = Number{fraction: 1}

// seenBy returns x as a gain for s.
func (x Number) seenBy(s Side) Number {
	if s == Right {
		return x.neg()
	}
	return x
}

func (x Number) half() Number {
	if x.fraction&1 != 0 {
		panic(failure{errTooFine})
	}
	return Number{x.floor >> 1, uint64(x.floor)<<63 | x.fraction>>1}
}

// step returns 1/2^k for a number whose denominator is 2^k.
func (x Number) step() Number {
	if x.fraction == 0 {
		return Integer(1)
	}
	return Number{fraction: x.fraction & -x.fraction}
}

// rough rounds x into 32 bits. It never falls as x rises, so where two rough
// values differ, the numbers differ the same way.
func (x Number) rough() int32 {
	const fractionBits, most = 16, 1<<15 - 1
	switch {
	case x.floor > most:
		return math.MaxInt32
	case x.floor < -most:
		return math.MinInt32
	}
	return int32(x.floor)<<fractionBits | int32(x.fraction>>(64-fractionBits))
}

// simplest returns the number of least birthday from low to high, both included.
func simplest(low, high Number) Number {
	switch {
	case high.sign() < 0:
		return simplest(high.neg(), low.neg()).neg()
	case low.sign() <= 0:
		return Number{}
	case low.fraction == 0:
		return low
	case low.floor < high.floor:
		return Integer(low.floor + 1)
	}
	// Keep high down to the first bit in which it differs from what is just too low.
	drop := bits.Len64((low.fraction-1)^high.fraction) - 1
	return Number{high.floor, high.fraction >> drop << drop}
}
