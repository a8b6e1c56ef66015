package discover

import (
	"context"
	"errors"
)

// answer writes the values of the keys of each run that met the span. It returns,
// for each task that asked, where the list of its answers is.
func (s *solveTask) answer(ctx context.Context) (answered []source, err error) {
	var places []uint64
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
			if places = s.own.AppendPlaces(places[:0], keys); len(places) < len(keys) {
				return nil, errors.New("a key is missing from its span; plan the build again in an empty folder")
			}
			s.scratch.Bytes = appendNumbers(s.scratch.Bytes[:0], uint64(len(places)))
			for _, c := range s.columns.List {
				s.scratch.Bytes = c.AppendEntries(s.scratch.Bytes, places)
			}
			ref, err := s.Out.Add(s.scratch.Bytes)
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
