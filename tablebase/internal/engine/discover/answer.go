package discover

import (
	"context"
	"errors"

	"github.com/mexbase/mexbase/games"
	"github.com/mexbase/mexbase/tablebase/internal/index"
)

// answer writes the values of the keys of each run that met the span. It returns,
// for each task that asked, where the list of its answers is.
func (s *solveTask) answer(ctx context.Context) (answered []source, err error) {
	// The span is searched as it would be from the layer above.
	if err := s.part.Focus(ctx, s.layer+1, 1); err != nil {
		return nil, err
	}
	var (
		finder  index.Finder
		options []games.Option
	)
	for _, from := range s.detail.sources {
		runs, err := s.lists.read(s.Task, from)
		if err != nil {
			return nil, err
		}
		var pairs []uint64
		for number, p := range runs {
			if !s.detail.meets(p.first, p.last) {
				continue
			}
			keys, err := s.keysOf(from.ID, p, s.detail.span)
			if err != nil {
				return nil, err
			}
			options = options[:0]
			for _, k := range keys {
				options = append(options, games.Option{Key: k})
			}
			if finder.Slots(s.part, options) < len(options) {
				return nil, errors.New("a key is missing from its span; plan the build again in an empty folder")
			}
			ref, err := s.Out.AddNumbers(s.entriesOf(options))
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, uint64(number), uint64(ref))
		}
		if from.ref, err = s.Out.AddNumbers(pairs); err != nil {
			return nil, err
		}
		if answered = append(answered, from); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return answered, nil
}

// entriesOf returns each column's entries for options whose Key.Lo is a place.
func (s *solveTask) entriesOf(options []games.Option) []uint64 {
	entries := s.scratch.Entries[:0]
	for _, c := range s.columns.List {
		for i := range options {
			entries = append(entries, c.At(options[i].Key.Lo))
		}
	}
	s.scratch.Entries = entries
	return entries
}
