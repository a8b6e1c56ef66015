package games

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var numberForms = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:([1-9]\d{0,2}(?:(?:,\d{3})+|(?:_\d{3})+))|(\d{1,20}(?:\.\d{1,20})?[eE]\+?\d{1,3})|(\d{1,20})(?:\^|\*\*)(\d{1,3}))$`)
})

// ParseNumber reads a flag's whole number as people write one: 1000, 1,000, 1_000,
// 1e3 or 10^3. Its results are those of [strconv.ParseInt] in base 10.
func ParseNumber(text string) (int64, error) {
	text = strings.TrimSpace(text)
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	switch form := numberForms().FindStringSubmatch(text); {
	case form == nil:
	case form[1] != "":
		text = strings.NewReplacer(",", "", "_", "").Replace(text)
	case form[2] != "":
		x, _ := new(big.Rat).SetString(text)
		text = x.RatString() // a fraction keeps its slash, and is refused
	default:
		base, _ := new(big.Int).SetString(form[3], 10)
		power, _ := new(big.Int).SetString(form[4], 10)
		text = base.Exp(base, power, nil).String()
	}
	return strconv.ParseInt(text, 10, 64)
}
