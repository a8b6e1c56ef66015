// Package thousands notices a large number whose digits were grouped, in a
// notation where commas and spaces part the heaps.
package thousands

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// No one writes a heap with a leading zero, so one such group gives the number away.
var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b[1-9]\d{0,2}(?:(?:,\d{3}){0,5},0\d\d(?:,\d{3}){0,5}|(?: \d{3}){0,5} 0\d\d(?: \d{3}){0,5})\b`)
})

// Notice returns the warning for text such as 1,000,000, or "".
func Notice(text string) string {
	if !strings.Contains(text, ",0") && !strings.Contains(text, " 0") {
		return ""
	}
	number := grouped().FindString(text)
	if number == "" {
		return ""
	}
	return fmt.Sprintf("%s is read as a heap for each group of digits; for one heap, write %s", number, strings.NewReplacer(",", "", " ", "").Replace(number))
}
