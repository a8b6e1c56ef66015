package script

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/bits"

	starmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"
)

// maxBits bounds the numbers that the library makes, so that no one step runs long.
const maxBits = 1 << 20

var errTooLarge = fmt.Errorf("the result would have more than %d bits", maxBits)

// mathModule is Starlark's, with Python's functions of whole numbers.
var mathModule = func() *starlarkstruct.Module {
	members := maps.Clone(starmath.Module.Members)
	for name, f := range map[string]builtin{
		"gcd": onNumbers(0, math.MaxInt, gcd), "lcm": onNumbers(0, math.MaxInt, lcm), "isqrt": onNumbers(1, 1, isqrt),
		"comb": onNumbers(2, 2, comb), "factorial": onNumbers(1, 1, factorial),
		"log2": logarithm(math.Log2), "log10": logarithm(math.Log10),
		"prod": func(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return fold(thread, b, args, kwargs, syntax.STAR, starlark.MakeInt(1))
		},
	} {
		members[name] = starlark.NewBuiltin(name, f)
	}
	members["inf"] = starlark.Float(math.Inf(1))
	return &starlarkstruct.Module{Name: "math", Members: members}
}()

// onNumbers makes a builtin of a function of whole numbers, which may change them.
func onNumbers(least, most int, f func(n []*big.Int) (*big.Int, error)) builtin {
	return func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if len(args) < least || len(args) > most || len(kwargs) > 0 {
			return nil, fmt.Errorf("%s: got %d arguments and %d keywords; give it as many whole numbers as in Python", b.Name(), len(args), len(kwargs))
		}
		numbers := make([]*big.Int, len(args))
		for i, arg := range args {
			n, ok := arg.(starlark.Int)
			if !ok {
				return nil, fmt.Errorf("%s: got %s, want a whole number", b.Name(), brief(arg))
			}
			numbers[i] = n.BigInt()
		}
		result, err := f(numbers)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", b.Name(), err)
		}
		return starlark.MakeBigInt(result), nil
	}
}

func gcd(numbers []*big.Int) (*big.Int, error) {
	divisor := new(big.Int)
	for _, n := range numbers {
		divisor.GCD(nil, nil, divisor, n)
	}
	return divisor, nil
}

func lcm(numbers []*big.Int) (*big.Int, error) {
	multiple := big.NewInt(1)
	for _, n := range numbers {
		if n.Sign() == 0 {
			return n, nil
		}
		multiple.Mul(multiple, n.Quo(n, new(big.Int).GCD(nil, nil, multiple, n)))
	}
	return multiple.Abs(multiple), nil
}

var errNegative = errors.New("a number is negative")

func isqrt(n []*big.Int) (*big.Int, error) {
	if n[0].Sign() < 0 {
		return nil, errNegative
	}
	return n[0].Sqrt(n[0]), nil
}

// fits reports whether a product of count numbers up to factor is within maxBits.
func fits(factor, count *big.Int) bool {
	return count.IsInt64() && count.Int64() <= int64(maxBits/max(factor.BitLen(), 1))
}

func comb(numbers []*big.Int) (*big.Int, error) {
	n, k := numbers[0], numbers[1]
	rest := new(big.Int).Sub(n, k)
	switch {
	case n.Sign() < 0 || k.Sign() < 0:
		return nil, errNegative
	case rest.Sign() < 0:
		return new(big.Int), nil
	case rest.Cmp(k) < 0:
		k = rest
	}
	if !n.IsInt64() || !fits(n, k) {
		return nil, errTooLarge
	}
	return n.Binomial(n.Int64(), k.Int64()), nil
}

func factorial(n []*big.Int) (*big.Int, error) {
	switch {
	case n[0].Sign() < 0:
		return nil, errNegative
	case !fits(n[0], n[0]):
		return nil, errTooLarge
	}
	return n[0].MulRange(1, n[0].Int64()), nil
}

var pow = onNumbers(2, 3, func(n []*big.Int) (*big.Int, error) {
	switch {
	case n[1].Sign() < 0 || len(n) == 3 && n[2].Sign() <= 0:
		return nil, errors.New("the power is negative or the modulus is not positive; for fractions use math.pow")
	case len(n) == 3:
		return new(big.Int).Exp(n[0], n[1], n[2]), nil
	case n[0].BitLen() > 1 && !fits(n[0], n[1]):
		return nil, errTooLarge
	}
	return new(big.Int).Exp(n[0], n[1], nil), nil
})

func divmod(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var x, y starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 2, &x, &y); err != nil {
		return nil, err
	}
	quotient, err := starlark.Binary(syntax.SLASHSLASH, x, y)
	if err != nil {
		return nil, err
	}
	remainder, err := starlark.Binary(syntax.PERCENT, x, y)
	return starlark.Tuple{quotient, remainder}, err
}

// As in Python, these two ignore the sign.
var (
	bitCount = onNumbers(1, 1, func(n []*big.Int) (*big.Int, error) {
		ones := 0
		for _, word := range n[0].Bits() {
			ones += bits.OnesCount(uint(word))
		}
		return n[0].SetInt64(int64(ones)), nil
	})
	bitLength = onNumbers(1, 1, func(n []*big.Int) (*big.Int, error) { return n[0].SetInt64(int64(n[0].BitLen())), nil })
)

func logarithm(log func(float64) float64) builtin {
	return func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var v starlark.Value
		if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &v); err != nil {
			return nil, err
		}
		if x, ok := starlark.AsFloat(v); ok && x > 0 {
			return starlark.Float(log(x)), nil
		}
		return nil, fmt.Errorf("%s: got %s, want a positive number", b.Name(), brief(v))
	}
}
