package script

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/mexbase/mexbase/games"
)

// maxLiteral leaves room in a position for the mark of player 2's turn.
const maxLiteral = games.MaxPositionBytes - 2

var errTooLong = fmt.Errorf("passes the limit of %d bytes of text; if positions grow without end, the game is not finite", maxLiteral)

// appendPosition appends the one spelling of v. Its error completes "a position that ...".
func appendPosition(dst []byte, v starlark.Value) ([]byte, error) {
	return appendValue(dst, v, len(dst)+maxLiteral)
}

// appendValue stops as soon as dst passes limit, which also bounds its depth.
func appendValue(dst []byte, v starlark.Value, limit int) (_ []byte, err error) {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); !ok {
			if v.BigInt().BitLen() > 4*maxLiteral {
				return dst, errTooLong
			}
			dst = v.BigInt().Append(dst, 10)
		} else {
			dst = strconv.AppendInt(dst, n, 10)
		}
	case starlark.String:
		if len(v) > maxLiteral {
			return dst, errTooLong
		}
		dst = games.AppendLiteralString(dst, string(v))
	case starlark.Tuple:
		if dst = append(dst, '('); len(dst) > limit {
			return dst, errTooLong
		}
		for i, item := range v {
			if n, ok := smallNumber(item); ok && len(dst) <= limit {
				if n >= 10 {
					dst = append(dst, '0'+n/10)
				}
				dst = append(dst, '0'+n%10)
			} else if dst, err = appendValue(dst, item, limit); err != nil {
				return dst, err
			}
			if i == 0 || i < len(v)-1 {
				dst = append(dst, ',')
			}
		}
		dst = append(dst, ')')
	case starlark.Bool, starlark.NoneType:
		dst = append(dst, v.String()...)
	case *starlark.List:
		// Taking it for a tuple would make position == [0, 0] silently false.
		return dst, errors.New("is or holds a list; write tuple(...) around it")
	case *starlark.Set, *starlark.Dict:
		return dst, fmt.Errorf("is or holds a %s; use tuple(sorted(...)), so that equal positions look the same", v.Type())
	case starlark.Float:
		return dst, errors.New("is or holds a float; divide with // to keep to whole numbers")
	default:
		return dst, fmt.Errorf("is or holds a value of type %s; a position is an int, a string, True, False, None, or a tuple of these", v.Type())
	}
	if len(dst) > limit {
		return dst, errTooLong
	}
	return dst, nil
}

// smallNumber returns a number below 100, which is most of what positions hold.
func smallNumber(v starlark.Value) (byte, bool) {
	i, ok := v.(starlark.Int)
	if !ok {
		return 0, false
	}
	n, ok := i.Int64()
	return byte(n), ok && uint64(n) < 100
}

// decode returns the value of a literal in its one spelling. Other text gives some value.
func decode(p games.Position) starlark.Value {
	v, _ := decodePrefix(string(p))
	return v
}

func decodePrefix(text string) (v starlark.Value, rest string) {
	switch {
	case text == "":
		return starlark.String(""), ""
	case text[0] == '(':
		var few [32]starlark.Value
		items := few[:0]
		for rest = text[1:]; rest != "" && rest[0] != ')'; {
			v, rest = decodePrefix(rest)
			if items = append(items, v); rest != "" && rest[0] == ',' {
				rest = rest[1:]
			}
		}
		return append(make(starlark.Tuple, 0, len(items)), items...), rest[min(1, len(rest)):]
	case text[0] == '"':
		if quoted, err := strconv.QuotedPrefix(text); err == nil {
			s, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			return starlark.String(s), text[len(quoted):]
		}
	}
	end, digits := 1, text[0] == '-' || '1' <= text[0] && text[0] <= '9'
	for ; end < len(text) && text[end] != ',' && text[end] != ')'; end++ {
		digits = digits && '0' <= text[end] && text[end] <= '9'
	}
	word, rest := text[:end], text[end:]
	if digits || word == "0" {
		if n, err := strconv.Atoi(word); err == nil {
			return starlark.MakeInt(n), rest
		}
		if n, ok := new(big.Int).SetString(word, 10); ok {
			return starlark.MakeBigInt(n), rest
		}
	}
	switch word {
	case "True", "False":
		return starlark.Bool(word == "True"), rest
	case "None":
		return starlark.None, rest
	}
	return starlark.String(word), rest
}

// ofType returns the first reading whose value has the type, or else the first.
func ofType(readings []games.Position, want string, value func(games.Position) starlark.Value) games.Position {
	for _, p := range readings {
		if value(p).Type() == want {
			return p
		}
	}
	return readings[0]
}

// brief shows a value in a message.
func brief(v starlark.Value) string {
	if _, isFloat := v.(starlark.Float); isFloat {
		return v.String()
	}
	text, err := appendPosition(nil, v)
	if err != nil {
		return "a value of type " + v.Type()
	}
	return games.Excerpt(string(text), 60)
}
